package userdata

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

const (
	exampleLabels = "--node-labels=blank=,instancemgr.keikoproj.io/image=ami-1,instancemgr.keikoproj.io/lifecycle=normal,tier=web"
	exampleTaints = "--register-with-taints=bare=:NoExecute,gpu=yes:NoSchedule"
	exampleFlags  = exampleLabels + " " + exampleTaints + " --v=2 --max-pods=30"
)

// stubs stand in for the programs that would touch a disk or the network. They are all that is on the PATH.
var stubs = map[string]string{
	"curl": `case "$*" in
  *"-X PUT"*/latest/api/token) printf secret ;;
  *"token: secret"*/latest/meta-data/autoscaling/target-lifecycle-state) [ -n "$STATE" ] && printf %s "$STATE" ;;
  *) exit 22 ;;
esac`,
	"blkid":        `[ -e "formatted-${2##*/}" ] || exit 2`,
	"mkfs.ext4":    `echo "mkfs.ext4 $1"; : >"formatted-${1##*/}"`,
	"mkfs.xfs":     `echo "mkfs.xfs $1"; : >"formatted-${1##*/}"`,
	"findmnt":      `[ -e "mounted-${2##*/}" ]`,
	"mount":        `echo "mount $1 $2"; : >"mounted-${1##*/}"`,
	"mkdir":        `:`,
	"systemctl":    `echo "systemctl $*"`,
	"bootstrap.sh": `echo bootstrap; printf '%s\0' "$@" >arguments`,
}

// machine is a folder in which user data runs.
type machine struct {
	ctx  context.Context
	root string
}

func newMachine(t *testing.T) machine {
	g, m := NewWithT(t), machine{t.Context(), t.TempDir()}
	for name, body := range stubs {
		g.Expect(os.WriteFile(m.path(name), []byte("#!/bin/sh\n"+body+"\n"), 0o755)).To(Succeed())
	}
	for _, name := range []string{"grep", "rm"} {
		program, err := exec.LookPath(name)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(os.Symlink(program, m.path(name))).To(Succeed())
	}
	g.Expect(os.WriteFile(m.path("fstab"), nil, 0o644)).To(Succeed())
	return m
}

func (m machine) path(name string) string { return filepath.Join(m.root, name) }

func (m machine) read(g Gomega, name string) string {
	content, err := os.ReadFile(m.path(name))
	g.Expect(err).NotTo(HaveOccurred())
	return string(content)
}

func (m machine) bootstrapArguments(g Gomega) []string {
	return strings.Split(strings.TrimSuffix(m.read(g, "arguments"), "\x00"), "\x00")
}

// boot runs the node's scripts in a lifecycle state, or with no metadata if that is empty, and returns what they print.
func (m machine) boot(g Gomega, node Node, state string) []string {
	scripts := []string{render(g, node).Text}
	if FamilyOf(node.Group) == AmazonLinux2023 {
		scripts, _ = parts(g, scripts[0])
	}
	g.Expect(os.WriteFile(m.path("config_scripts_user"), nil, 0o644)).To(Succeed())
	g.Expect(os.RemoveAll(m.path("warm-pool.conf"))).To(Succeed())
	here := strings.NewReplacer("/etc/eks/", "./", "/etc/", "./", "/var/lib/cloud/instance/sem/", "./", holdDirectory, ".")
	var printed strings.Builder
	for _, script := range scripts {
		g.Expect(script).To(HavePrefix("#!/bin/bash\n"))
		for _, mode := range []string{"-nc", "-c"} {
			bash := exec.CommandContext(m.ctx, "bash", "--norc", mode, here.Replace(script))
			bash.Dir, bash.Env = m.root, []string{"PATH=" + m.root, "STATE=" + state}
			bash.Stdout, bash.Stderr = &printed, &printed
			g.Expect(bash.Run()).To(Succeed(), printed.String)
		}
	}
	return strings.Split(strings.TrimSpace(printed.String()), "\n")
}

func TestBootstrapArguments(t *testing.T) {
	g, m, node := NewWithT(t), newMachine(t), example(AmazonLinux2)
	m.boot(g, node, "InService")
	g.Expect(m.bootstrapArguments(g)).To(Equal([]string{
		"prod", "--apiserver-endpoint", "https://api.example", "--b64-cluster-ca", "Y2E=", "--dns-cluster-ip", "10.100.0.10",
		"--use-max-pods", "false", "--kubelet-extra-args", exampleFlags,
	}))

	node.Cluster.ServiceIPv4CIDR, node.Cluster.ServiceIPv6CIDR, node.Cluster.Endpoint = "", "fd12:34::/108", ""
	node.MaxPods, node.config().Taints, node.config().BootstrapArguments = 0, nil, "--a='b c' \\\r\n--d\n"
	node.config().BootstrapOptions = &v1alpha1.BootstrapOptions{ContainerRuntime: "containerd"}
	m.boot(g, node, "")
	g.Expect(m.bootstrapArguments(g)).To(Equal([]string{
		"prod", "--ip-family", "ipv6", "--service-ipv6-cidr", "fd12:34::/108", "--dns-cluster-ip", "fd12:34::a",
		"--container-runtime", "containerd", "--kubelet-extra-args", exampleLabels + ` "--a=b c"  --d`,
	}))
}

func TestWarmingAndThenJoining(t *testing.T) {
	for family, want := range map[Family]struct{ warming, joining []string }{
		AmazonLinux2:    {nil, []string{"bootstrap", "two"}},
		AmazonLinux2023: {[]string{"systemctl daemon-reload"}, []string{"two"}},
	} {
		t.Run(string(family), func(t *testing.T) {
			g, m, node := NewWithT(t), newMachine(t), example(family)
			inner, snapshot := volume("xvdg", "xfs", "/scratch/my files"), volume("/dev/xvdh", "ext4", "/a")
			snapshot.MountOptions.Persistent = new(false)
			g.Expect(os.WriteFile(m.path("formatted-xvdh"), nil, 0o644)).To(Succeed())
			node.config().Volumes = append([]v1alpha1.Volume{inner, snapshot}, node.config().Volumes...)
			node.add(pre("set -euo pipefail \\"), pre("echo strict"))

			g.Expect(m.boot(g, node, "Warmed:Stopped")).To(Equal(append([]string{
				"one", "strict", "mount /dev/xvdh /a", "mkfs.ext4 /dev/xvdf", "mount /dev/xvdf /scratch",
				"mkfs.xfs /dev/xvdg", "mount /dev/xvdg /scratch/my files",
			}, want.warming...)))
			g.Expect(m.path("config_scripts_user")).NotTo(BeAnExistingFile())
			if family == AmazonLinux2023 {
				g.Expect(m.read(g, "warm-pool.conf")).To(Equal("[Unit]\nConditionPathExists=!./warm-pool.conf\n"))
			}

			g.Expect(os.Remove(m.path("mounted-xvdh"))).To(Succeed())
			g.Expect(m.boot(g, node, "InService")).To(Equal(append([]string{"one", "strict", "mount /dev/xvdh /a"}, want.joining...)))
			g.Expect(m.path("config_scripts_user")).To(BeAnExistingFile())
			g.Expect(m.read(g, "fstab")).To(Equal(
				"/dev/xvdf /scratch ext4 defaults 0 2\n/dev/xvdg /scratch/my\\040files xfs defaults 0 2\n"))
		})
	}
}
