# Makes images from folders, and loads images into the node.
# shellcheck shell=bash

# import TAR...
import() {
  local archive
  for archive; do
    run ctr --namespace k8s.io images import "$archive"
  done
}

# image NAME ROOTFS [COMMAND...]
image() {
  [[ -d $2 ]] || die "$2 is not a folder"
  pack "$@" | import -
}

# pack NAME ROOTFS [COMMAND...] prints an image archive with one layer, and IMAGE_USER, IMAGE_ENTRYPOINT and IMAGE_ENV if set.
pack() (
  name=$1 rootfs=$2
  shift 2
  work=$(mktemp -d)
  trap 'rm -r "$work"' EXIT
  tar -C "$rootfs" --numeric-owner -cf "$work/layer.tar" .
  jq -n --arg layer "sha256:$(sha256sum <"$work/layer.tar" | cut -d' ' -f1)" --arg arch "$(dpkg --print-architecture)" \
    --arg user "${IMAGE_USER:-}" --arg entrypoint "${IMAGE_ENTRYPOINT:-}" --arg variables "${IMAGE_ENV:-}" '{
      os: "linux", architecture: $arch, rootfs: {type: "layers", diff_ids: [$layer]},
      config: {
        User: $user, Entrypoint: ([$entrypoint] - [""]), Cmd: $ARGS.positional,
        Env: (["PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"] + ($variables | split(" ")))
      }
    }' --args -- "$@" >"$work/config.json"
  jq -n --arg name "$name" '[{Config: "config.json", RepoTags: [$name], Layers: ["layer.tar"]}]' >"$work/manifest.json"
  tar -C "$work" -c manifest.json config.json layer.tar
)

# It is also every pod's sandbox, so its default command waits for ever.
pack_busybox() (
  umask 022
  rootfs=$LAB_DIR/busybox
  mkdir -p "$rootfs"/{bin,etc}
  mkdir -m 1777 "$rootfs/tmp"
  cp /bin/busybox "$rootfs/bin/"
  for applet in $(/bin/busybox --list); do
    [[ $applet == busybox ]] || ln -s busybox "$rootfs/bin/$applet"
  done
  IMAGE_USER='' IMAGE_ENTRYPOINT='' IMAGE_ENV='' pack "$BUSYBOX_IMAGE" "$rootfs" sleep 2147483647 >"$LAB_DIR/busybox.tar"
)
