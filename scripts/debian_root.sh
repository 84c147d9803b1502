#!/usr/bin/env bash
# Makes a bare Debian system in a folder, or runs a command in one. Needs root and debootstrap.
#
#   debian_root.sh make SUITE ROOT
#   debian_root.sh online|offline ROOT COMMAND...
#
# Mounts and processes are private to the command and end with it, so a root can be deleted like any folder.
# An offline command has a network of its own, where its X displays cannot clash with this machine's.
# If ROOT_CCACHE names a folder, it is the root's compiler cache. The folders in ROOT_TOOLS, between colons, are
# lent to it read-only, and stay in the PATH.
set -euo pipefail

# The address from which this machine's apt takes the archive of that label.
mirror() {
  # shellcheck disable=SC2016 # The variable is apt's.
  apt-get indextargets --format '$(REPO_URI)' "Label: $1" | sed -n 1p
}

make_root() {
  local suite=$1 root=$2
  [[ -e $root/etc/debian_version && ! -e $root/debootstrap ]] ||
    unshare --mount debootstrap --variant=minbase "$suite" "$root" "$(mirror Debian)"
  cat >"$root/etc/apt/sources.list" <<TEXT
deb $(mirror Debian) $suite main
deb $(mirror Debian) $suite-updates main
deb $(mirror Debian-Security) $suite-security main
TEXT
  apt-config dump Acquire::http Acquire::Check-Date Acquire::Check-Valid-Until >"$root/etc/apt/apt.conf.d/outside"
  echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/unsafe-io"
  printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d" # Starts no services.
  cp /etc/hosts "$root/etc/hosts"
}

enter() {
  local root=$1 path=/usr/local/bin:/usr/sbin:/usr/bin folder
  mount -t proc proc "$root/proc"
  mount --rbind /sys "$root/sys"
  mount --rbind /dev "$root/dev"
  [[ -z ${ROOT_CCACHE:-} ]] || mount --mkdir --bind "$ROOT_CCACHE" "$root/root/.cache/ccache"
  IFS=: read -r -a lent <<<"${ROOT_TOOLS:-}"
  for folder in "${lent[@]}"; do
    mount --mkdir --bind --read-only "$folder" "$root$folder"
    [[ :$PATH: != *":$folder/bin:"* ]] || path=$folder/bin:$path
  done
  exec chroot "$root" env --ignore-environment --chdir /root HOME=/root LANG=C.UTF-8 PATH="$path" "${@:2}"
}

private=(unshare --mount --pid --fork --kill-child)
case ${1:-} in
  make) make_root "$2" "$3" ;;
  online) exec "${private[@]}" "$0" enter "${@:2}" ;;
  offline) exec "${private[@]}" --net "$0" enter "${@:2}" ;;
  enter) enter "${@:2}" ;;
  *)
    sed -n '2,/^set/s/^# \?//p' "$0" >&2
    exit 2
    ;;
esac
