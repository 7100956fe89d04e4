# Checks the host, and installs the programs that a node is made of.
# shellcheck shell=bash disable=SC2154

check_host() {
  command -v micromamba >/dev/null || die "needs micromamba on the PATH, to install Kubernetes from conda-forge"
  command -v apt-get >/dev/null || die "needs Debian or a derivative, to install containerd"
  [[ -d /proc/sys/net/bridge ]] || die "needs the bridge filter, for Services: run \"modprobe br_netfilter\""
}

install_programs() {
  local kubernetes network
  install_debian_packages
  # Only conda-forge's control plane comes with the scheduler, the kubelet and kube-proxy.
  kubernetes=$(QUINTET_FETCH=conda "$here/../fetch" control-plane)
  network=$("$here/../fetch" lab-network)

  mkdir "$LAB_DIR/bin"
  ln -s -t "$LAB_DIR/bin" "$here/lab" "$network/coredns" \
    "$kubernetes"/{etcd,kubectl,kubelet,kube-{apiserver,controller-manager,scheduler,proxy}}
  ln -s "$network/../lib/cni" "$LAB_DIR/cni-plugins"
}

# Asks for programs, not packages, so that a containerd that came with Docker is used and not replaced.
install_debian_packages() {
  local program missing=()
  local -A package_of=(
    [conntrack]=conntrack [containerd]=containerd [hostname]=hostname [ip]=iproute2 [iptables]=iptables
    [jq]=jq [mount]=mount [nsenter]=util-linux [openssl]=openssl [pgrep]=procps [runc]=runc
  )
  for program in "${!package_of[@]}"; do
    command -v "$program" >/dev/null || missing+=("${package_of[$program]}")
  done
  [[ $(dpkg-query --show --showformat '${db:Status-Status}' busybox-static 2>/dev/null) == installed ]] ||
    missing+=(busybox-static)
  ((${#missing[@]})) || return 0

  say "installing ${missing[*]}"
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends --no-remove "${missing[@]}" </dev/null >/dev/null
}
