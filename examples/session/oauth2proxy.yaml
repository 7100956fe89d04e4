# An IDE behind an Ingress and a GitHub sign-in, which hibernates when nobody uses it.
# For real use, replace the host, the user and each `change-me`.
apiVersion: v1
kind: Secret
metadata:
  name: oauth2proxy-auth
stringData:
  # An ordinary oauth2-proxy configuration file. The controller sets its address and its upstream.
  auth: |
    provider = "github"
    client_id = "change-me"
    client_secret = "change-me"
    github_users = ["change-me"]
    email_domains = ["*"]
    cookie_secret = "change-me-to-32-random-bytes...."
    cookie_path = "/sessions/ide/"
    proxy_prefix = "/sessions/ide/oauth2"
    redirect_url = "https://sessions.example.com/sessions/ide/oauth2/callback"
---
apiVersion: amalthea.dev/v1alpha1
kind: AmaltheaSession
metadata:
  name: oauth2proxy
spec:
  # An edit waits until it cannot interrupt the user.
  reconcileStrategy: whenFailedOrHibernated
  session:
    image: codercom/code-server:latest
    command: [code-server, --auth=none, --bind-addr=0.0.0.0:8080, /workspace]
    port: 8080
    urlPath: /sessions/ide/
    # This server can only serve from /.
    stripURLPath: true
    resources:
      requests:
        cpu: 250m
        memory: 1Gi
      limits:
        memory: 2Gi
    storage:
      size: 10Gi
  ingress:
    host: sessions.example.com
    pathPrefix: /sessions/ide
    useDefaultClusterTLSCert: true
  authentication:
    type: oauth2proxy
    secretRef:
      name: oauth2proxy-auth
      key: auth
      adopt: true
  culling:
    maxStartingDuration: 15m
    maxFailedDuration: 5m
    maxIdleDuration: 2h
    # This one deletes the session, and its workspace.
    maxHibernatedDuration: 14d
