package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
)

func aScratchVolume(name string) corev1.Volume {
	return corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}}
}

var _ = Describe("The pod of a session", func() {
	It("is locked down, and has nothing that was not asked for", func() {
		pod := aSession().start().pod().Spec

		Expect(pod.EnableServiceLinks).To(HaveValue(BeFalse()))
		Expect(pod.AutomountServiceAccountToken).To(HaveValue(BeFalse()))
		Expect(pod.SecurityContext).To(readAs(`{fsGroup: 1000, fsGroupChangePolicy: OnRootMismatch}`))
		Expect(pod.Volumes).To(readAs(`[{name: amalthea-volume, persistentVolumeClaim: {claimName: notebook}}]`))
		Expect(pod.InitContainers).To(BeEmpty())
		Expect(pod.Containers).To(beNamed("amalthea-session"))

		container := pod.Containers[0]
		probe := container.ReadinessProbe
		container.ReadinessProbe = nil
		Expect(container).To(readAs(`{
			name: amalthea-session, image: "example.com/notebook:1", imagePullPolicy: Always, resources: {},
			volumeMounts: [{name: amalthea-volume, mountPath: /workspace}],
			securityContext: {runAsUser: 1000, runAsGroup: 1000, runAsNonRoot: true, capabilities: {drop: [ALL]}},
			terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}`))

		By("finding a ready server within a few seconds")
		Expect(probe.ProbeHandler).To(readAs(`{tcpSocket: {port: 8000}}`))
		Expect(probe.InitialDelaySeconds + probe.PeriodSeconds*probe.SuccessThreshold).To(BeNumerically("<=", 4))
	})

	It("takes the process and its placement from the spec, verbatim", func() {
		s := aSession().with(func(spec *spec) {
			spec.Session.ImagePullPolicy = corev1.PullIfNotPresent
			spec.Session.Command, spec.Session.Args = []string{"jupyter"}, []string{"lab", "$(HOME)"}
			spec.Session.WorkingDir = "/home/user"
			spec.Session.Resources.Limits = corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("2Gi")}
			spec.Session.RunAsUser, spec.Session.RunAsGroup = new(int64(0)), new(int64(100))
			spec.ServiceAccountName, spec.PriorityClassName = "researcher", "interactive"
			spec.NodeSelector = map[string]string{"pool": "gpu"}
			spec.Tolerations = []corev1.Toleration{{Key: "gpu", Operator: corev1.TolerationOpExists}}
			spec.Affinity = aPreferenceFor("gpu")
			spec.ImagePullSecrets = []v1alpha1.SecretReference{{Name: "registry"}}
		}).withEnv(corev1.EnvVar{Name: "HOME", Value: "/home/user"}).create()

		pod, asked := s.template().Spec, s.object().Spec
		Expect(pod.Containers[0]).To(And(
			HaveField("ImagePullPolicy", corev1.PullIfNotPresent),
			HaveField("Command", asked.Session.Command),
			HaveField("Args", asked.Session.Args),
			HaveField("Env", asked.Session.Env),
			HaveField("WorkingDir", "/home/user"),
			HaveField("Resources", BeComparableTo(asked.Session.Resources)),
			HaveField("SecurityContext",
				readAs(`{runAsUser: 0, runAsGroup: 100, runAsNonRoot: false, capabilities: {drop: [ALL]}}`))))
		Expect(pod).To(And(
			HaveField("SecurityContext.FSGroup", HaveValue(BeEquivalentTo(100))),
			HaveField("ServiceAccountName", "researcher"),
			HaveField("PriorityClassName", "interactive"),
			HaveField("NodeSelector", asked.NodeSelector),
			HaveField("Tolerations", asked.Tolerations),
			HaveField("Affinity", asked.Affinity),
			HaveField("ImagePullSecrets", beNamed("registry"))))
	})

	It("lists containers, volumes and mounts in a fixed order", func() {
		s := aSession().withAuthentication(v1alpha1.AuthenticationOAuth2Proxy).withDataSources("bucket").with(func(spec *spec) {
			spec.InitContainers = []corev1.Container{aContainer("git-clone"), aContainer("certificates")}
			spec.ExtraContainers = []corev1.Container{aContainer("git-proxy")}
			spec.ExtraVolumes = []corev1.Volume{aScratchVolume("scratch")}
			spec.Session.ExtraVolumeMounts = []corev1.VolumeMount{{Name: "scratch", MountPath: "/scratch"}}
			spec.Session.ShmSize = new(resource.MustParse("256Mi"))
			spec.Session.Storage.MountPath = "/home/user"
		}).create()

		pod := s.template().Spec
		Expect(pod.InitContainers).To(beNamed("git-clone", "certificates"))
		Expect(pod.Containers).To(beNamed("amalthea-session", "oauth2-proxy", "authproxy", "git-proxy"))
		Expect(pod.Volumes).To(beNamed("amalthea-volume", "amalthea-dev-shm", "scratch", "amalthea-notebook-ds-0",
			"amalthea-proxy-configuration-secret"))
		Expect(pod.Volumes[1].EmptyDir).To(readAs(`{medium: Memory, sizeLimit: 256Mi}`))
		Expect(pod.Containers[0].VolumeMounts).To(readAs(`[
			{name: amalthea-volume, mountPath: /home/user},
			{name: amalthea-dev-shm, mountPath: /dev/shm},
			{name: scratch, mountPath: /scratch},
			{name: amalthea-notebook-ds-0, mountPath: /data/bucket, readOnly: true}]`))
	})

	It("is probed as the spec says, also after a change of type", func() {
		s := aSession().with(func(spec *spec) { spec.Session.Port, spec.Session.URLPath = 8888, "/lab" }).start()

		s.edit().with(func(spec *spec) { spec.Session.ReadinessProbe.Type = v1alpha1.ProbeHTTP }).save()
		Expect(s.template().Spec.Containers[0].ReadinessProbe.ProbeHandler).
			To(readAs(`{httpGet: {path: /lab, port: 8888, scheme: HTTP}}`))

		s.edit().with(func(spec *spec) { spec.Session.ReadinessProbe.Type = v1alpha1.ProbeNone }).save()
		Expect(s.template().Spec.Containers[0].ReadinessProbe).To(BeNil())
	})

	It("keeps the order of variables, and those that repeat", func() {
		first, last := corev1.EnvVar{Name: "X", Value: "first"}, corev1.EnvVar{Name: "X", Value: "last"}
		between := corev1.EnvVar{Name: "Y", Value: "$(X)"}
		s := aSession().withEnv(first, between, last).start()
		Expect(s.pod().Spec.Containers[0].Env).To(HaveExactElements(first, between, last))

		for _, env := range [][]corev1.EnvVar{{first, between}, {between, first}, {last, between, first}, {last}, nil} {
			s.edit().withEnv(env...).save()
			Expect(s.template().Spec.Containers[0].Env).To(Equal(env))
		}
		Eventually(s.status).Should(And(beIn(running), haveNoError()))
	})

	It("takes a pull secret that is named twice", func() {
		s := aSession().start()

		s.edit().adopting("registry", "registry").save()

		Expect(s.template().Spec.ImagePullSecrets).To(ContainElement(HaveField("Name", "registry")))
		Expect(s.status()).To(haveNoError())
	})

	It("loses the containers and volumes that leave the spec, and follows their order", func() {
		s := aSession().with(func(spec *spec) {
			spec.InitContainers = []corev1.Container{aContainer("one"), aContainer("two"), aContainer("three")}
			spec.ExtraContainers = []corev1.Container{aContainer("helper")}
			spec.ExtraVolumes = []corev1.Volume{aScratchVolume("kept"), aScratchVolume("dropped")}
		}).start()

		s.edit().with(func(spec *spec) {
			spec.InitContainers = []corev1.Container{aContainer("three"), aContainer("one")}
			spec.ExtraContainers = nil
			spec.ExtraVolumes = []corev1.Volume{
				{Name: "kept", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: "keys"}}},
			}
		}).save()

		pod := s.template().Spec
		Expect(pod.InitContainers).To(beNamed("three", "one"))
		Expect(pod.Containers).To(beNamed("amalthea-session"))
		Expect(pod.Volumes[1:]).To(readAs(`[{name: kept, secret: {secretName: keys, defaultMode: 420}}]`))
	})
})

func aPreferenceFor(pool string) *corev1.Affinity {
	return &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{
		PreferredDuringSchedulingIgnoredDuringExecution: []corev1.PreferredSchedulingTerm{{
			Weight: 1,
			Preference: corev1.NodeSelectorTerm{MatchExpressions: []corev1.NodeSelectorRequirement{
				{Key: "pool", Operator: corev1.NodeSelectorOpIn, Values: []string{pool}},
			}},
		}},
	}}
}
