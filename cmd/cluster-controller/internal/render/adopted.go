package render

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

// addEarlierScripts makes the pod start as its siblings did: from the earlier controller's ConfigMap and init image.
func (d draft) addEarlierScripts() {
	d.addConfigVolume(new(int32(0o777)))
	if d.Slurm() {
		d.addEarlierSlurm()
	} else {
		d.addEarlierPBS()
	}
}

func (d draft) key(key, path string) corev1.VolumeMount {
	return corev1.VolumeMount{Name: d.Name, SubPath: key, MountPath: path, ReadOnly: key == "slurm.conf" || key == "privConfig"}
}

func (d draft) addEarlierSlurm() {
	script := "worker-entrypoint"
	if d.t.Head {
		script = "controller-entrypoint"
	}
	d.addInit(InitName(d.Spec.ClusterType), d.Adopted.InitImage, "sh", "-c", "cp -R /etc/slurm/. "+batch.ShareDirectory)
	d.mountInInit(d.key("slurm.conf", slurmConf), d.key("ready", "/tmp/configmap-ready"))
	d.mount(corev1.VolumeMount{Name: d.addShare(), MountPath: "/etc/slurm"}, d.key("slurm.conf", slurmConf),
		d.key(batch.MungeKey, "/etc/slurm/munge/munge/munge.key"), d.key(script, "/tmp/entrypoint.sh"))
	d.main.Command = []string{"/bin/bash", "-c", "/tmp/entrypoint.sh <<< /etc/slurm"}
}

func (d draft) addEarlierPBS() {
	script, config := "worker-entrypoint.sh", "pbs-worker.conf"
	if d.t.Head {
		script, config = "entrypoint.sh", "pbs-server.conf"
	}
	d.addInit(InitName(d.Spec.ClusterType), d.Adopted.InitImage, "sh", "-c", "cp -R /opt/pbs /opt/postgres "+batch.ShareDirectory)
	d.mount(d.key(config, "/etc/pbs.conf"), d.key(script, "/tmp/"+script), d.key("privConfig", "/tmp/var/spool/pbs/mom_priv/config"),
		corev1.VolumeMount{Name: d.addShare(), MountPath: batch.ShareDirectory, ReadOnly: true})
	d.main.Command = []string{"/bin/bash", "-c", "/tmp/" + script}
}
