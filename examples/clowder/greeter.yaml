# A web server that says what its Secret holds, on the port that its config gives.
#
#   kubectl port-forward service/greeter-api 8000
#   curl localhost:8000
apiVersion: v1
kind: Secret
metadata:
  name: greeting
  annotations:
    # A change to this Secret rolls the pods that use it.
    qontract.recycle: "true"
stringData:
  text: Hello
---
apiVersion: cloud.redhat.com/v1alpha1
kind: ClowdApp
metadata:
  name: greeter
spec:
  envName: example
  deployments:
    - name: api
      webServices:
        public: {enabled: true}
      podSpec:
        image: busybox:1.37
        env:
          - name: GREETING
            valueFrom:
              secretKeyRef: {name: greeting, key: text}
        command:
          - sh
          - -ec
          - |
            port=$(sed -E 's/.*"publicPort":([0-9]+).*/\1/' "$ACG_CONFIG")
            cd /tmp
            echo "$GREETING" > index.html
            touch healthz
            trap exit TERM
            httpd -f -p "$port" & wait
        # The default one waits 45 s before its first try.
        readinessProbe:
          httpGet: {path: /healthz, port: web}
          periodSeconds: 1
