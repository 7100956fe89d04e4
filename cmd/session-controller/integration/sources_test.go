package integration_test

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
)

const rcloneSecret = "csi-rclone.dev/secretName"

// mountedStores tells, for each data source that the pod mounts, the Secret of the store behind that path.
func (s *session) mountedStores() map[string]string {
	GinkgoHelper()
	pod, stores := s.pod().Spec, map[string]string{}
	for _, mount := range pod.Containers[0].VolumeMounts[1:] {
		volume := pod.Volumes[slices.IndexFunc(pod.Volumes, func(volume corev1.Volume) bool { return volume.Name == mount.Name })]
		stores[mount.MountPath] = find[corev1.PersistentVolumeClaim](volume.PersistentVolumeClaim.ClaimName).Annotations[rcloneSecret]
	}
	return stores
}

func claims() []corev1.PersistentVolumeClaim {
	GinkgoHelper()
	var list corev1.PersistentVolumeClaimList
	Expect(cluster.Client.List(ctx, &list, client.InNamespace(namespace))).To(Succeed())
	return list.Items
}

var _ = Describe("A data source", func() {
	It("gets a claim of its own, mounted in the session's container alone", func() {
		s := aSession().withDataSources("archive", "results").with(func(spec *spec) {
			spec.DataSources[1].AccessMode = corev1.ReadWriteMany
			spec.ExtraContainers = []corev1.Container{aContainer("helper")}
		}).start()

		Expect(claims()).To(beNamed("amalthea-notebook-ds-0", "amalthea-notebook-ds-1", "notebook"))
		Expect(claims()[:2]).To(HaveEach(And(
			HaveField("OwnerReferences", s.ownerReferences()),
			HaveField("Labels", selectorOf("notebook")),
			HaveField("Spec.StorageClassName", HaveValue(Equal("csi-rclone-secret-annotation"))),
			HaveField("Spec.Resources", readAs(`{requests: {storage: 1Gi}}`)))))
		Expect(claims()[0].Spec.AccessModes).To(ConsistOf(corev1.ReadOnlyMany))
		Expect(claims()[1].Spec.AccessModes).To(ConsistOf(corev1.ReadWriteMany))

		pod := s.pod().Spec
		Expect(s.mountedStores()).To(Equal(map[string]string{"/data/archive": "archive", "/data/results": "results"}))
		Expect(pod.Volumes[1:]).To(readAs(`[
			{name: amalthea-notebook-ds-0, persistentVolumeClaim: {claimName: amalthea-notebook-ds-0, readOnly: true}},
			{name: amalthea-notebook-ds-1, persistentVolumeClaim: {claimName: amalthea-notebook-ds-1}}]`))
		Expect(pod.Containers[0].VolumeMounts[1:]).To(HaveExactElements(HaveField("ReadOnly", true), HaveField("ReadOnly", false)))
		Expect(pod.Containers[1].VolumeMounts).To(BeEmpty())
	})

	It("with a relative path lies under the working directory", func() {
		s := aSession().withDataSources("archive").with(func(spec *spec) {
			spec.Session.WorkingDir, spec.DataSources[0].MountPath = "/home/user", "inputs/archive"
		}).start()

		Expect(s.mountedStores()).To(HaveKey("/home/user/inputs/archive"))
	})

	It("keeps its own claim as others come and go", func() {
		s := aSession().withDataSources("archive", "results").start()
		pod, survivor := s.pod(), claims()[1]

		s.edit().withDataSources("results").save()
		pod = s.replaces(pod)
		Expect(s.mountedStores()).To(Equal(map[string]string{"/data/results": "results"}))
		Eventually(claims).Should(HaveExactElements(HaveField("UID", survivor.UID), HaveField("Name", "notebook")))

		s.edit().withDataSources("results", "models").save()
		s.replaces(pod)
		Expect(s.mountedStores()).To(Equal(map[string]string{"/data/results": "results", "/data/models": "models"}))
		Expect(claims()).To(And(HaveLen(3), ContainElement(HaveField("UID", survivor.UID))))
	})

	DescribeTable("gets a new claim when the old one cannot serve it",
		func(change func(*spec), store string, mode corev1.PersistentVolumeAccessMode) {
			s := aSession().withDataSources("archive").start()
			pod, old := s.pod(), claims()[0]

			s.edit().with(change).save()

			s.replaces(pod)
			Expect(s.mountedStores()).To(Equal(map[string]string{"/data/archive": store}))
			Eventually(claims).Should(HaveExactElements(
				And(HaveField("UID", Not(Equal(old.UID))), HaveField("Spec.AccessModes", ConsistOf(mode))),
				HaveField("Name", "notebook")))
		},
		Entry("another store", func(spec *spec) { spec.DataSources[0].SecretRef.Name = "mirror" }, "mirror", corev1.ReadOnlyMany),
		Entry("another access mode",
			func(spec *spec) { spec.DataSources[0].AccessMode = corev1.ReadWriteMany }, "archive", corev1.ReadWriteMany),
	)

	It("stays for as long as the strategy keeps it in the pod", func() {
		s := aSession().withDataSources("archive").withStrategy(v1alpha1.ReconcileWhenFailedOrHibernated).start()
		pod := s.pod()

		s.edit().withDataSources("results").save()
		s.keeps(pod)
		Expect(s.mountedStores()).To(Equal(map[string]string{"/data/archive": "archive"}))
		Expect(claims()).To(HaveEach(HaveField("DeletionTimestamp", BeNil())))

		s.hibernate()
		s.resume()
		Expect(s.mountedStores()).To(Equal(map[string]string{"/data/results": "results"}))
		Eventually(claims).Should(HaveLen(2))
	})

	It("gets its claim back if that is deleted during hibernation", func() {
		s := aSession().withDataSources("archive", "results").start()
		s.edit().withDataSources("results").save()
		s.edit().withStrategy(v1alpha1.ReconcileNever).save()
		s.hibernate()
		Eventually(claims).Should(HaveLen(2))
		deleted := claims()[0]

		remove(&deleted)

		Eventually(claims).Should(And(HaveLen(2), Not(ContainElement(HaveField("UID", deleted.UID)))))
		s.resume()
		Expect(s.mountedStores()).To(Equal(map[string]string{"/data/results": "results"}))
	})
})
