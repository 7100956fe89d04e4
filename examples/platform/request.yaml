# A request to the Promise. Its kind exists once the Promise is installed.
apiVersion: examples.quintet.io/v1
kind: Workspace
metadata:
  name: checkout
spec:
  group: payments
  pods: 20
