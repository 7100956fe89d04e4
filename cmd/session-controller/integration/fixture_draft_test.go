package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
)

const (
	firstImage  = "example.com/notebook:1"
	secondImage = "example.com/notebook:2"
	host        = "sessions.example.com"
)

type (
	spec   = v1alpha1.AmaltheaSessionSpec
	status = v1alpha1.AmaltheaSessionStatus
)

// draft is a session that is yet to be created, or an edit that is yet to be saved.
type draft struct {
	*v1alpha1.AmaltheaSession
	stored *v1alpha1.AmaltheaSession
}

// aSession drafts the smallest session that the schema accepts.
func aSession() draft {
	return draft{AmaltheaSession: &v1alpha1.AmaltheaSession{ObjectMeta: named("notebook")}}.withImage(firstImage)
}

func (d draft) named(name string) draft {
	d.Name = name
	return d
}

func (d draft) with(change func(*spec)) draft {
	change(&d.Spec)
	return d
}

func (d draft) hibernated() draft {
	d.Spec.Hibernated = true
	return d
}

func (d draft) resumed() draft {
	d.Spec.Hibernated = false
	return d
}

func (d draft) withImage(image string) draft {
	d.Spec.Session.Image = image
	return d
}

func (d draft) withEnv(env ...corev1.EnvVar) draft {
	d.Spec.Session.Env = env
	return d
}

func (d draft) withStorage(size string) draft {
	d.Spec.Session.Storage.Size = new(resource.MustParse(size))
	return d
}

func (d draft) withStrategy(strategy v1alpha1.ReconcileStrategy) draft {
	d.Spec.ReconcileStrategy = strategy
	return d
}

func (d draft) withCulling(culling v1alpha1.Culling) draft {
	d.Spec.Culling = &culling
	return d
}

func (d draft) withLabels(labels map[string]string) draft {
	d.Spec.Template.Metadata.Labels = labels
	return d
}

func (d draft) withAnnotations(annotations map[string]string) draft {
	d.Spec.Template.Metadata.Annotations = annotations
	return d
}

func (d draft) withIngress() draft {
	d.Spec.Ingress = &v1alpha1.Ingress{Host: host}
	return d
}

// withAuthentication refers to the key "auth" of the Secret "credentials".
func (d draft) withAuthentication(kind v1alpha1.AuthenticationType) draft {
	d.Spec.Authentication = &v1alpha1.Authentication{
		Type:      kind,
		SecretRef: v1alpha1.SecretReference{Name: "credentials", Key: "auth"},
	}
	return d
}

// withDataSources mounts the store that each Secret describes at /data/SECRET.
func (d draft) withDataSources(secrets ...string) draft {
	d.Spec.DataSources = nil
	for _, name := range secrets {
		d.Spec.DataSources = append(d.Spec.DataSources,
			v1alpha1.DataSource{SecretRef: &v1alpha1.SecretReference{Name: name}, MountPath: "/data/" + name})
	}
	return d
}

// adopting adopts those Secrets, as the pod's pull secrets.
func (d draft) adopting(secrets ...string) draft {
	d.Spec.ImagePullSecrets = nil
	for _, name := range secrets {
		d.Spec.ImagePullSecrets = append(d.Spec.ImagePullSecrets, v1alpha1.SecretReference{Name: name, Adopt: true})
	}
	return d
}

// create stores the session, and waits for nothing.
func (d draft) create() *session {
	GinkgoHelper()
	create(d.AmaltheaSession)
	return follow(d.AmaltheaSession)
}

// start creates the session and waits until it runs.
func (d draft) start() *session {
	GinkgoHelper()
	s := d.create()
	s.becomes(running)
	return s
}

// createPaused creates the session and waits for its pod, whose status is then the spec's to report.
func (d draft) createPaused(step podStep) (s *session, resume func()) {
	GinkgoHelper()
	resume = pause(d.Name+"-0", step)
	s = d.create()
	Eventually(s.pod).ShouldNot(BeNil())
	if step == starting {
		Eventually(s.pod).Should(HaveField("Spec.NodeName", Not(BeEmpty())))
	}
	return s, resume
}

// save sends an edit as one merge patch, and waits until the controller has acted on it.
func (d draft) save() {
	GinkgoHelper()
	Expect(cluster.Client.Patch(ctx, d.AmaltheaSession, client.MergeFrom(d.stored))).To(Succeed())
	Eventually(func() *v1alpha1.AmaltheaSession { return find[v1alpha1.AmaltheaSession](d.Name) }).
		Should(HaveField("Status.ObservedGeneration", BeNumerically(">=", d.Generation)))
}
