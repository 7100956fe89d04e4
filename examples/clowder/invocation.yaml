# Runs the guestbook's nightly job once, as soon as the app is ready. To run it again, choose a new name.
#
#   kubectl logs --selector clowdjob=first-visit
apiVersion: cloud.redhat.com/v1alpha1
kind: ClowdJobInvocation
metadata:
  name: first-visit
spec:
  appName: guestbook
  jobs: [visit]
