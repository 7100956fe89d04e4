package render

import (
	"cmp"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/quintet-io/quintet/api/cluster/v1alpha1"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/spec"
)

// draft is a pod in the making.
type draft struct {
	*Cluster
	t    *spec.Type
	pod  *corev1.Pod
	main *corev1.Container
}

// Pod renders a replica's.
func (c *Cluster) Pod(t *spec.Type, index int32) (*corev1.Pod, error) {
	pod := &corev1.Pod{ObjectMeta: c.named(c.NodeName(t, index)), Spec: *t.Template.Spec.DeepCopy()}
	pod.Labels = labels.Merge(t.Template.Metadata.Labels, c.replicaLabels(t, index))
	if delete(pod.Labels, v1alpha1.LabelRole); t.Head {
		pod.Labels[v1alpha1.LabelRole] = v1alpha1.RoleHead
	}
	pod.Annotations = labels.Merge(t.Template.Metadata.Annotations, labels.Set{v1alpha1.AnnotationInputs: c.Inputs(t)})
	if claim := c.stateClaimOf(t); claim != "" {
		metav1.SetMetaDataAnnotation(&pod.ObjectMeta, v1alpha1.AnnotationStateClaim, claim)
	}
	pod.Spec.DNSPolicy = corev1.DNSClusterFirstWithHostNet
	pod.Spec.RestartPolicy = corev1.RestartPolicy(cmp.Or(t.RestartPolicy, v1alpha1.RestartAlways))
	if t.RestartPolicy == v1alpha1.RestartExitCode {
		pod.Spec.RestartPolicy = corev1.RestartPolicyNever
	}

	d := draft{Cluster: c, t: t, pod: pod, main: c.MainOf(&pod.Spec)}
	d.main.Ports, d.main.Args = c.ports(t), nil
	d.runAsRoot()
	if c.Adopted != nil {
		d.addEarlierScripts()
	} else if err := d.addAgent(); err != nil {
		return nil, err
	}
	d.addVariables()
	d.joinGang()
	return pod, nil
}

// runAsRoot changes no more of the main container's security context than the daemons need.
func (d draft) runAsRoot() {
	d.main.SecurityContext = cmp.Or(d.main.SecurityContext, &corev1.SecurityContext{})
	d.main.SecurityContext.RunAsUser = new(int64(0))
	if pod := d.pod.Spec.SecurityContext; d.main.SecurityContext.RunAsNonRoot != nil || pod != nil && pod.RunAsNonRoot != nil {
		d.main.SecurityContext.RunAsNonRoot = new(false)
	}
}

func (d draft) addVariables() {
	field := func(name, path string) corev1.EnvVar {
		return corev1.EnvVar{Name: name, ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: path}}}
	}
	common := append(d.systemVariables(), field("LOCAL_NAME", "metadata.name"), field(batch.AddressVariable, "status.podIP"))
	for i := range d.pod.Spec.InitContainers {
		d.pod.Spec.InitContainers[i].Env = append(d.pod.Spec.InitContainers[i].Env, common...)
	}
	d.main.Env = append(d.main.Env, common...)
	if size := d.t.Size(); d.Slurm() {
		d.main.Env = append(d.main.Env,
			corev1.EnvVar{Name: "LOCAL_CPU", Value: size.Requests.Cpu().String()},
			corev1.EnvVar{Name: "LOCAL_MEM", Value: size.Requests.Memory().String()},
			corev1.EnvVar{Name: "LOCAL_GPU", Value: strconv.FormatInt(size.GPUs, 10)})
	}
}

func (d draft) systemVariables() []corev1.EnvVar {
	if !d.Slurm() {
		return []corev1.EnvVar{{Name: "PBS_SERVER_ADDRESS", Value: d.Head()}}
	}
	var workers int
	for _, t := range d.Types[1:] {
		workers += int(t.Count)
	}
	return []corev1.EnvVar{
		{Name: "SLURMCTL_PORT", Value: strconv.Itoa(int(d.Ports.Controller))},
		{Name: "SLURMD_PORT", Value: strconv.Itoa(int(d.Ports.Node))},
		{Name: "SLURM_CONTROLLER_ADDRESS", Value: d.Head()},
		{Name: "SLURM_CONF", Value: slurmConf},
		{Name: "SLURM_ROLE", Value: d.t.Key},
		{Name: "SLURM_WORKER_REPLICAS", Value: strconv.Itoa(workers)},
	}
}

const slurmConf = "/etc/slurm/slurm.conf"

// addShare adds the volume that init containers fill for the main one, and mounts it in all of those.
func (d draft) addShare() (volume string) {
	volume = "pbs-opt-dir"
	if d.Slurm() {
		volume = "slurm-config-dir"
	}
	d.addVolume(volume, corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}})
	d.mountInInit(corev1.VolumeMount{Name: volume, MountPath: batch.ShareDirectory})
	return volume
}

func (d draft) addVolume(name string, source corev1.VolumeSource) {
	d.pod.Spec.Volumes = append(d.pod.Spec.Volumes, corev1.Volume{Name: name, VolumeSource: source})
}

func (d draft) addConfigVolume(mode *int32) {
	d.addVolume(d.Name, corev1.VolumeSource{ConfigMap: &corev1.ConfigMapVolumeSource{
		LocalObjectReference: corev1.LocalObjectReference{Name: d.Name}, DefaultMode: mode,
	}})
}

func (d draft) mount(mounts ...corev1.VolumeMount) {
	d.main.VolumeMounts = append(d.main.VolumeMounts, mounts...)
}

func (d draft) mountInInit(mounts ...corev1.VolumeMount) {
	for i := range d.pod.Spec.InitContainers {
		d.pod.Spec.InitContainers[i].VolumeMounts = append(d.pod.Spec.InitContainers[i].VolumeMounts, mounts...)
	}
}

func (d draft) addInit(name, image string, command ...string) {
	d.pod.Spec.InitContainers = append(d.pod.Spec.InitContainers, corev1.Container{
		Name: name, Image: image, Command: command, ImagePullPolicy: corev1.PullIfNotPresent,
		// The limits are for a copy of some tens of megabytes, which every start waits for.
		Resources: corev1.ResourceRequirements{
			Requests: corev1.ResourceList{
				corev1.ResourceCPU:    resource.MustParse("50m"),
				corev1.ResourceMemory: resource.MustParse("10Mi"),
			},
			Limits: corev1.ResourceList{
				corev1.ResourceCPU:    resource.MustParse("500m"),
				corev1.ResourceMemory: resource.MustParse("64Mi"),
			},
		},
	})
}

// InitName returns the name of the init container that brings a type of batch system.
func InitName(clusterType string) string { return "init-" + clusterType }
