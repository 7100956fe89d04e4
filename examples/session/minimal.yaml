# A web server on its own workspace. Each start adds a line to the page, so you can see what survives hibernation.
#
#   kubectl port-forward service/minimal 8000:80
#   curl localhost:8000
apiVersion: amalthea.dev/v1alpha1
kind: AmaltheaSession
metadata:
  name: minimal
spec:
  session:
    image: busybox:1.37
    imagePullPolicy: IfNotPresent
    workingDir: /workspace
    # Without the trap, hibernating would wait out the pod's 30 s of grace.
    command: [sh, -c, 'trap exit TERM; echo "Started on $(date)" >> index.html; httpd -f -p 8000 & wait']
