package userdata

import (
	"fmt"
	"net/netip"
	"path"
	"regexp"
	"strings"
)

const shebang = "#!/bin/bash\n"

// These follow users' scripts in one shell, so they must hold under set -euo pipefail and with a proxy exported.
const (
	// blkid exits with 2 only when it finds nothing on the device.
	mountFunction = `ig_mount() {
  blkid -p "$1" >/dev/null || [ $? -ne 2 ] || "mkfs.$2" "$1"
  mkdir -p "$3"
  findmnt --source "$1" --mountpoint "$3" >/dev/null || mount "$1" "$3"
  [ -z "$4" ] || grep -qxF "$4" /etc/fstab || printf '%s\n' "$4" >>/etc/fstab
}
`
	// Without its semaphore, cloud-init runs user data again at the next boot.
	ifWarming = `ig_imds() { curl -fsS --noproxy '*' --retry 5 --max-time 5 "${@:2}" "http://169.254.169.254/latest/$1" || true; }
ig_token=$(ig_imds api/token -X PUT -H 'X-aws-ec2-metadata-token-ttl-seconds: 300')
if [[ $(ig_imds meta-data/autoscaling/target-lifecycle-state -H "X-aws-ec2-metadata-token: $ig_token") == *Warmed* ]]; then
  rm -f /var/lib/cloud/instance/sem/config_scripts_user
`
)

var (
	plainWord   = regexp.MustCompile(`^[\w./:=,+@-]+$`)
	fstabEscape = strings.NewReplacer(" ", `\040`, "\t", `\011`, "\n", `\012`, `\`, `\134`)
)

func (in *inputs) writeAmazonLinux2() string {
	call := []string{"/etc/eks/bootstrap.sh", in.cluster}
	if in.endpoint != "" && in.ca != "" {
		call = append(call, "--apiserver-endpoint", in.endpoint, "--b64-cluster-ca", in.ca)
	}
	if services, err := netip.ParsePrefix(in.serviceCIDR); err == nil {
		if services.Addr().Is6() {
			call = append(call, "--ip-family", "ipv6", "--service-ipv6-cidr", in.serviceCIDR)
		}
		call = append(call, "--dns-cluster-ip", dnsAddress(services))
	}
	if in.runtime != "" {
		call = append(call, "--container-runtime", in.runtime)
	}
	if in.maxPods > 0 {
		call = append(call, "--use-max-pods", "false")
	}
	call = append(call, "--kubelet-extra-args", strings.Join(in.kubeletFlags(), " "))
	return in.preparation("") + shellCommand(call...) + in.post.text()
}

// preparation is the script up to the point of joining. In a warm pool it runs whileWarming, and ends.
func (in *inputs) preparation(whileWarming string) string {
	var text strings.Builder
	text.WriteString(shebang + in.openSeal() + in.pre.text())
	if len(in.mounts) > 0 {
		text.WriteString(mountFunction)
	}
	for _, m := range in.mounts {
		device, entry := m.device, ""
		if !path.IsAbs(device) {
			device = "/dev/" + device
		}
		if m.persistent {
			entry = fmt.Sprintf("%s %s %s defaults 0 2", fstabEscape.Replace(device), fstabEscape.Replace(m.path), m.fileSystem)
		}
		text.WriteString(shellCommand("ig_mount", device, m.fileSystem, m.path, entry))
	}
	return text.String() + ifWarming + whileWarming + "  exit 0\nfi\n"
}

// dnsAddress is where EKS puts the cluster's DNS service.
func dnsAddress(services netip.Prefix) string {
	octets := services.Masked().Addr().AsSlice()
	octets[len(octets)-1] = 10
	address, _ := netip.AddrFromSlice(octets)
	return address.String()
}

func shellCommand(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ") + "\n"
}
