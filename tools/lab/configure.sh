# Writes the node's credentials and configuration files into LAB_DIR.
# shellcheck shell=bash

configure() (
  cd "$LAB_DIR" || exit
  write_certificate
  write_kubeconfig admin kubeconfig
  write_kubeconfig controller controller.kubeconfig
  write_audit_policy
  write_cni_config
  write_containerd_config
  write_kubelet_config
  write_corefile
  # The node mounts the same hierarchies, and cannot list them once it has its own /sys.
  awk '$3 == "cgroup" {print $2, $4}' /proc/mounts >cgroups-v1
)

write_certificate() {
  openssl req -x509 -newkey rsa:2048 -nodes -days 30 -subj /CN=lab -keyout tls.key -out tls.crt \
    -addext "subjectAltName=IP:127.0.0.1,IP:$NODE_IP,IP:$API_SERVICE_IP,DNS:kubernetes.default.svc" \
    2>logs/openssl.log || die "could not make a certificate: $(<logs/openssl.log)"
}

write_kubeconfig() {
  local user=$1 file=$2 token
  token=$(openssl rand -hex 16)
  echo "$token,$user,$user,system:masters" >>tokens.csv
  install -m 600 /dev/stdin "$file" <<END
apiVersion: v1
kind: Config
clusters: [{name: lab, cluster: {server: "https://127.0.0.1:6443", certificate-authority-data: "$(base64 -w0 tls.crt)"}}]
users: [{name: $user, user: {token: "$token"}}]
contexts: [{name: lab, context: {cluster: lab, user: $user}}]
current-context: lab
END
}

write_audit_policy() {
  cat >audit-policy.yaml <<END
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules:
  - {level: Metadata, users: [controller]}
  - {level: Metadata, userGroups: ["system:serviceaccounts"]}
END
}

write_cni_config() {
  mkdir cni
  cat >cni/10-lab.conflist <<END
{
  "cniVersion": "0.4.0",
  "name": "lab",
  "plugins": [{
    "type": "bridge", "bridge": "cni0", "isDefaultGateway": true, "hairpinMode": true,
    "ipam": {"type": "host-local", "subnet": "$POD_CIDR", "dataDir": "$LAB_DIR/ipam"}
  }]
}
END
}

write_containerd_config() {
  cat >containerd.toml <<END
version = 2
root = "$LAB_DIR/containerd"
[plugins."io.containerd.grpc.v1.cri"]
  sandbox_image = "$BUSYBOX_IMAGE"
  # Root may lack CAP_SYS_RESOURCE, and then cannot lower a score.
  restrict_oom_score_adj = true
  disable_apparmor = true
  [plugins."io.containerd.grpc.v1.cri".cni]
    bin_dir = "$LAB_DIR/cni-plugins"
    conf_dir = "$LAB_DIR/cni"
[plugins."io.containerd.internal.v1.opt"]
  path = "$LAB_DIR/opt"
END
}

write_kubelet_config() {
  cat >kubelet.yaml <<END
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
cgroupDriver: cgroupfs
cgroupsPerQOS: false
enforceNodeAllocatable: []
oomScoreAdj: 0
failSwapOn: false
# A full disk must not cost the node its images: they cannot be pulled again.
imageGCHighThresholdPercent: 100
evictionHard: {nodefs.available: "0%", imagefs.available: "0%"}
clusterDNS: [$DNS_IP]
clusterDomain: cluster.local
resolvConf: ""
podLogsDir: $LAB_DIR/logs/pods
volumePluginDir: $LAB_DIR/volume-plugins
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
END
}

write_corefile() {
  cat >Corefile <<END
.:53 {
  bind $DNS_IP
  kubernetes cluster.local in-addr.arpa {
    kubeconfig kubeconfig lab
    pods insecure
    ttl 2
  }
}
END
}
