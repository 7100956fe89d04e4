package rig

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	sessionv1 "github.com/quintet-io/quintet/api/session/v1alpha1"
)

// sessions each adopt a Secret, which takes a finalizer.
type sessions struct{ series }

func newSessions(r *Rig) Workload {
	return sessions{series{r, "sessions", sessionManifest, Conditions("Ready")}}
}

func sessionManifest(name string, revision int) string {
	return fmt.Sprintf(`
apiVersion: amalthea.dev/v1alpha1
kind: AmaltheaSession
metadata: {name: %[1]s}
spec:
  session:
    image: busybox:1.37
    env: [{name: %[2]s, value: "%[3]d"}]
  authentication:
    type: token
    secretRef: {name: %[1]s-auth, key: auth, adopt: true}
`, name, revisionVariable, revision)
}

func (s sessions) secret(n int) *unstructured.Unstructured {
	return s.parse(fmt.Sprintf(
		`{apiVersion: v1, kind: Secret, metadata: {name: %s-auth}, stringData: {auth: "authproxy: {token: made-up}"}}`, Name(n)))
}

func (s sessions) Create(ctx context.Context, n int) error {
	return s.apply(ctx, s.secret(n), s.Object(n))
}

// Delete leaves the Secret to the controller, unless that has yet to adopt it.
func (s sessions) Delete(ctx context.Context, n int) error {
	var session sessionv1.AmaltheaSession
	if err := s.rig.Client.Get(ctx, client.ObjectKeyFromObject(s.Object(n)), &session); err != nil {
		return client.IgnoreNotFound(err)
	}
	if secret := s.secret(n); !slices.Contains(session.Status.AdoptedSecrets, secret.GetName()) {
		if err := s.rig.Client.Delete(ctx, secret); client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	return s.series.Delete(ctx, n)
}

func (sessions) Expected(n, revision int) map[string]string {
	name := Name(n)
	return map[string]string{
		"StatefulSet " + name:            strconv.Itoa(revision),
		"Pod " + name + "-0":             strconv.Itoa(revision),
		"PersistentVolumeClaim " + name:  "",
		"Service " + name:                "",
		"Secret " + name + "---internal": "",
		"Secret " + name + "-auth":       "",
	}
}

func (s sessions) Inventory(ctx context.Context) (Inventory, error) {
	return s.children(ctx, &appsv1.StatefulSetList{}, &corev1.PodList{})
}
