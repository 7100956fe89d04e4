# What the operator before ours leaves for the app `shop` of takeover_test.go. It differs from what ours writes in the
# literal passwords, the zero requests, the digest, and the annotation that it copies from kubectl.
# $HASH is the config's, and $CONFIG is the config itself.
apiVersion: v1
kind: ServiceAccount
metadata: {name: shop-app, labels: {app: shop}}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: shop-api, labels: {app: shop}}
---
apiVersion: v1
kind: Secret
metadata: {name: shop, labels: {app: shop}}
stringData: {cdappconfig.json: '$CONFIG'}
---
apiVersion: v1
kind: Service
metadata: {name: shop-api, labels: {app: shop, pod: shop-api}}
spec:
  selector: {pod: shop-api}
  sessionAffinity: ClientIP
  ports:
    - {name: public, port: 8000, targetPort: 8000, appProtocol: http}
    - {name: metrics, port: 9000, targetPort: 9000, appProtocol: http}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop-api
  labels: &labels {app: shop, pod: shop-api}
  annotations: {owner: sales, kubectl.kubernetes.io/last-applied-configuration: "{}"}
spec:
  replicas: 1
  selector: {matchLabels: *labels}
  template:
    metadata:
      labels: *labels
      annotations: {configHash: "$HASH", scrape: "yes"}
    spec:
      serviceAccountName: shop-api
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm: {labelSelector: {matchLabels: *labels}, topologyKey: failure-domain.beta.kubernetes.io/zone}
            - weight: 99
              podAffinityTerm: {labelSelector: {matchLabels: *labels}, topologyKey: kubernetes.io/hostname}
      volumes: [{name: config-secret, secret: {secretName: shop}}]
      containers:
        - name: shop-api
          image: shop:1
          env: [{name: DROPPED, value: soon}, {name: ACG_CONFIG, value: /cdapp/cdappconfig.json}]
          ports: [{name: web, containerPort: 8000}, {name: metrics, containerPort: 9000}]
          volumeMounts: [{name: config-secret, mountPath: /cdapp/}]
          resources: {requests: {cpu: "0", memory: 128Mi}, limits: {memory: 256Mi}}
          livenessProbe: {httpGet: {path: /healthz, port: 8000}, initialDelaySeconds: 10, periodSeconds: 30}
          readinessProbe: {httpGet: {path: /healthz, port: 8000}, initialDelaySeconds: 45, periodSeconds: 30}
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: shop-report
  labels: &labels {app: shop, pod: shop-report}
spec:
  schedule: 0 3 * * *
  suspend: true
  jobTemplate:
    metadata: {labels: *labels}
    spec:
      template:
        metadata:
          labels: *labels
          annotations:
            configHash: "$HASH"
            ignore-check.kube-linter.io/no-liveness-probe: probes not required on Job pods
            ignore-check.kube-linter.io/no-readiness-probe: probes not required on Job pods
        spec:
          serviceAccountName: shop-app
          restartPolicy: Never
          volumes: [{name: config-secret, secret: {secretName: shop}}]
          containers:
            - name: shop-report
              image: shop:1
              env: [{name: ACG_CONFIG, value: /cdapp/cdappconfig.json}]
              ports: [{name: metrics, containerPort: 9000}]
              volumeMounts: [{name: config-secret, mountPath: /cdapp/}]
              resources: {requests: {cpu: "0", memory: 128Mi}, limits: {memory: 256Mi}}
---
apiVersion: v1
kind: Secret
metadata: {name: shop-db}
stringData:
  hostname: &host shop-db.$NS.svc
  port: "5432"
  username: legacy
  password: $SECRET
  pgPass: $SECRET
  name: orders
  db.host: *host
  db.port: "5432"
  db.user: legacy
  db.password: $SECRET
  db.name: orders
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: shop-db, labels: {app: shop, service: db}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Service
metadata:
  name: shop-db
  labels: &labels {app: shop, service: db, sub: local_db}
spec:
  selector: *labels
  ports: [{name: database, port: 5432, targetPort: 5432}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop-db
  labels: &labels {app: shop, service: db, sub: local_db}
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector: {matchLabels: *labels}
  template:
    metadata: {labels: *labels}
    spec:
      serviceAccountName: shop-app
      volumes: [{name: shop-db, persistentVolumeClaim: {claimName: shop-db}}]
      containers:
        - name: shop-db
          image: quay.io/cloudservices/postgresql-rds:12-2318dee
          env:
            - {name: POSTGRESQL_USER, value: legacy}
            - {name: POSTGRESQL_PASSWORD, value: $SECRET}
            - {name: POSTGRESQL_ADMIN_PASSWORD, value: $SECRET}
            - {name: POSTGRESQL_DATABASE, value: orders}
          ports: [{name: database, containerPort: 5432}]
          volumeMounts: [{name: shop-db, mountPath: /var/lib/pgsql/data}]
          resources: {requests: {cpu: 300m, memory: 512Mi}, limits: {cpu: 600m, memory: 1Gi}}
          livenessProbe:
            exec: &query {command: [psql, -U, $(POSTGRESQL_USER), -d, $(POSTGRESQL_DATABASE), -c, SELECT 1]}
            initialDelaySeconds: 15
            timeoutSeconds: 2
          readinessProbe: {exec: *query, initialDelaySeconds: 45, timeoutSeconds: 2}
