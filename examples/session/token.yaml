# A session that admits only requests with its token, as a bearer token or in the cookie `renku-auth`.
#
#   kubectl port-forward service/token 8000:80
#   curl -H 'Authorization: Bearer change-me' localhost:8000
apiVersion: v1
kind: Secret
metadata:
  name: token-auth
stringData:
  auth: |
    authproxy:
      token: change-me
---
apiVersion: amalthea.dev/v1alpha1
kind: AmaltheaSession
metadata:
  name: token
spec:
  session:
    image: busybox:1.37
    imagePullPolicy: IfNotPresent
    workingDir: /workspace
    command: [sh, -c, 'trap exit TERM; echo "Welcome" > index.html; httpd -f -p 8000 & wait']
  authentication:
    type: token
    secretRef:
      name: token-auth
      key: auth
      # Delete the Secret with the session.
      adopt: true
