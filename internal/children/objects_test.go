package children_test

import (
	"context"
	"maps"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/internal/children"
)

func (f *fixture) metadata() metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: f.owner.Namespace, Name: "child", Labels: maps.Clone(f.labels)}
}

// secret takes its data as KEY=value.
func (f *fixture) secret(data ...string) *corev1.Secret {
	secret := &corev1.Secret{ObjectMeta: f.metadata(), Data: map[string][]byte{}}
	for _, pair := range data {
		key, value, _ := strings.Cut(pair, "=")
		secret.Data[key] = []byte(value)
	}
	return secret
}

func (f *fixture) service(port int32) *corev1.Service {
	return &corev1.Service{
		ObjectMeta: f.metadata(),
		Spec:       corev1.ServiceSpec{Selector: f.labels, Ports: []corev1.ServicePort{{Name: "http", Port: port}}},
	}
}

func (f *fixture) claim(size string) *corev1.PersistentVolumeClaim {
	claim := &corev1.PersistentVolumeClaim{ObjectMeta: f.metadata()}
	claim.Spec.AccessModes = []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}
	claim.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: resource.MustParse(size)}
	return claim
}

// statefulSet takes its variables as NAME=value.
func (f *fixture) statefulSet(image string, env ...string) *appsv1.StatefulSet {
	return &appsv1.StatefulSet{
		ObjectMeta: f.metadata(),
		Spec: appsv1.StatefulSetSpec{
			Replicas:            new(int32(1)),
			PodManagementPolicy: appsv1.ParallelPodManagement,
			Selector:            &metav1.LabelSelector{MatchLabels: f.labels},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: maps.Clone(f.labels)},
				Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "main", Image: image, Env: variables(env...)}}},
			},
		},
	}
}

func variables(pairs ...string) []corev1.EnvVar {
	var env []corev1.EnvVar
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		env = append(env, corev1.EnvVar{Name: name, Value: value})
	}
	return env
}

func always(object client.Object) children.Child {
	return children.Child{Object: object}
}

func withTemplate(set *appsv1.StatefulSet, follow children.Follow, inputs string) children.Child {
	return children.Child{Object: set, Parts: []children.Part{
		{Name: "template", Paths: []children.Path{{"spec", "template"}}, Follow: follow, Inputs: inputs},
	}}
}

// stored returns what the API server holds under an object's name.
func stored[T client.Object](ctx context.Context, like T) T {
	GinkgoHelper()
	object := like.DeepCopyObject().(T)
	Expect(bed.Client.Get(ctx, client.ObjectKeyFromObject(like), object)).To(Succeed())
	return object
}

func storedContainer(ctx context.Context, like *appsv1.StatefulSet) corev1.Container {
	GinkgoHelper()
	return stored(ctx, like).Spec.Template.Spec.Containers[0]
}

func absent(ctx context.Context, like client.Object) bool {
	return apierrors.IsNotFound(bed.Client.Get(ctx, client.ObjectKeyFromObject(like), like.DeepCopyObject().(client.Object)))
}

// edit changes an object as a person would. A patch is strategic, but for the custom kind.
func edit(ctx context.Context, like client.Object, patch string) {
	GinkgoHelper()
	patchType := types.StrategicMergePatchType
	if children.KeyOf(like).Kind == "Widget" {
		patchType = types.MergePatchType
	}
	object := like.DeepCopyObject().(client.Object)
	Expect(bed.Client.Patch(ctx, object, client.RawPatch(patchType, []byte(patch)), client.FieldOwner("kubectl"))).To(Succeed())
}
