# The repository that files are delivered to. Put in your own URL, and credentials that may push to it.
apiVersion: v1
kind: Secret
metadata:
  name: fleet-credentials
  namespace: default
stringData:
  username: USERNAME
  password: TOKEN
---
apiVersion: platform.kratix.io/v1alpha1
kind: GitStateStore
metadata:
  name: fleet
spec:
  url: https://git.example.com/platform/fleet.git
  branch: main
  # Verify the server's certificate. For a private authority, add caBundle.
  insecure: false
  secretRef:
    name: fleet-credentials
    namespace: default
