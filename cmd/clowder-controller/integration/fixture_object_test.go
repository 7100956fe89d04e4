package integration_test

import (
	"crypto/sha256"
	"encoding/hex"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var (
	environments = KindOf("cloud.redhat.com/v1alpha1", "ClowdEnvironment")
	apps         = KindOf("cloud.redhat.com/v1alpha1", "ClowdApp")
	refs         = KindOf("cloud.redhat.com/v1alpha1", "ClowdAppRef")
	invocations  = KindOf("cloud.redhat.com/v1alpha1", "ClowdJobInvocation")

	claims      = KindOf("v1", "PersistentVolumeClaim")
	cronJobs    = KindOf("batch/v1", "CronJob")
	deployments = KindOf("apps/v1", "Deployment")
	policies    = KindOf("networking.k8s.io/v1", "NetworkPolicy")
	services    = KindOf("v1", "Service")
)

// inPodTemplate puts fields where a Deployment or a Job has its pods' template.
func inPodTemplate(fields string) string {
	return "spec: {template: {" + fields + "}}"
}

func sha256Of(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}
