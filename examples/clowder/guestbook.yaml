# An app that depends on the greeter, and has a database and a nightly job. It finds the greeter in its config.
#
#   kubectl get secret guestbook -o jsonpath='{.data.cdappconfig\.json}' | base64 -d
apiVersion: cloud.redhat.com/v1alpha1
kind: ClowdApp
metadata:
  name: guestbook
spec:
  envName: example
  dependencies: [greeter]
  database:
    name: guestbook
    version: 16
  deployments:
    - name: web
      webServices:
        public: {enabled: true}
      podSpec:
        image: busybox:1.37
        command:
          - sh
          - -ec
          - |
            port=$(sed -E 's/.*"publicPort":([0-9]+).*/\1/' "$ACG_CONFIG")
            greeter=$(sed -E 's/.*"greeter":\{"api":\{"uri":"([^"]+)".*/\1/' "$ACG_CONFIG")
            # A dependency exists by now, but may not be ready.
            until greeting=$(timeout 2 wget -qO- "$greeter"); do sleep 1; done
            cd /tmp
            echo "$greeting, guest" > index.html
            touch healthz
            trap exit TERM
            httpd -f -p "$port" & wait
        readinessProbe:
          httpGet: {path: /healthz, port: web}
          periodSeconds: 1
  jobs:
    - name: visit
      schedule: 0 3 * * *
      podSpec:
        image: busybox:1.37
        command:
          - sh
          - -ec
          - |
            wget -qO- "$(sed -E 's/.*"guestbook":\{"web":\{"uri":"([^"]+)".*/\1/' "$ACG_CONFIG")"
