package rig

import (
	"context"
	"fmt"
	"net"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/quintet-io/quintet/internal/testbed/servers"
)

// apps each have a deployment, a database with a volume, and a bucket.
type apps struct{ series }

func newApps(r *Rig) Workload {
	return apps{series{r, "apps", appManifest, Conditions("DeploymentsReady", "ReconciliationSuccessful")}}
}

func appManifest(name string, revision int) string {
	return fmt.Sprintf(`
apiVersion: cloud.redhat.com/v1alpha1
kind: ClowdApp
metadata: {name: %[1]s}
spec:
  envName: apps
  database: {name: orders, version: 16}
  objectStore: [%[1]s]
  deployments:
    - name: api
      podSpec: {image: "busybox:1.37", env: [{name: %[2]s, value: "%[3]d"}]}
`, name, revisionVariable, revision)
}

const environmentManifest = `
apiVersion: cloud.redhat.com/v1alpha1
kind: ClowdEnvironment
metadata: {name: apps}
spec:
  targetNamespace: apps
  providers:
    web: {mode: operator, port: 8000}
    metrics: {mode: none, port: 9000, path: /metrics}
    db: {mode: local, pvc: true}
    kafka: {mode: none}
    objectStore: {mode: minio}
    inMemoryDb: {mode: none}
    logging: {mode: none}
  resourceDefaults:
    requests: {cpu: 10m, memory: 16Mi}
`

func (a apps) SetUp(ctx context.Context) error {
	if err := a.series.SetUp(ctx); err != nil {
		return err
	}
	host, port, err := net.SplitHostPort(a.rig.S3.Address())
	if err != nil {
		return err
	}
	// This leads to the real server, in place of the environment's simulated pod.
	err = a.apply(ctx, a.parse(fmt.Sprintf(`{apiVersion: v1, kind: Secret, metadata: {name: apps-minio},
  stringData: {hostname: %q, port: %q, accessKey: %q, secretKey: %q}}`, host, port, servers.MinIOUser, a.rig.S3.Password())))
	if err != nil {
		return err
	}
	return a.establish(ctx, a.parse(environmentManifest), a.ready)
}

func (apps) Expected(n, revision int) map[string]string {
	name := Name(n)
	return map[string]string{
		"Secret " + name:                        "",
		"ServiceAccount " + name + "-app":       "",
		"Deployment " + name + "-api":           strconv.Itoa(revision),
		"ServiceAccount " + name + "-api":       "",
		"Service " + name + "-api":              "",
		"Deployment " + name + "-db":            "",
		"Service " + name + "-db":               "",
		"Secret " + name + "-db":                "",
		"PersistentVolumeClaim " + name + "-db": "",
		"Bucket " + name:                        "",
	}
}

func (a apps) Inventory(ctx context.Context) (Inventory, error) {
	inventory, err := a.children(ctx, &appsv1.DeploymentList{}, &corev1.ServiceAccountList{})
	if err != nil {
		return nil, err
	}
	delete(inventory, "ServiceAccount iqe-apps") // The environment makes it only once the namespace has an app.
	buckets, err := a.rig.S3.Client.ListBuckets(ctx)
	for _, bucket := range buckets {
		if bucket.Name != fleetBucket {
			inventory["Bucket "+bucket.Name] = Thing{Identity: present, Stays: true}
		}
	}
	return inventory, err
}
