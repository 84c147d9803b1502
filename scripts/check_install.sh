#!/usr/bin/env bash
# Checks that the last commit installs and works on a bare Debian, made with debootstrap. Needs root.
#
#   check_install.sh FOLDER SUITE [clone|deb|test]...
#
#   clone  clones the repository, and starts ./run in it
#   deb    installs the result of ./run package on a second bare system, and uses it without being root
#   test   runs ./run test in the clone, where there are no test data
#
# Each route ends with a segmentation on the command line and in the window, whose pictures go into FOLDER.
# The systems stay there too, so a rerun only builds what has changed. The X server runs outside them, so that its
# packages hide no missing dependency. ROOT_CCACHE=~/.cache/ccache lends them this machine's compiler cache.
# ROOT_TOOLS must name the folders that hold GCC 16 and CMake 4.4, between colons. The package's system gets none.
set -euo pipefail
scripts=$(dirname "$(readlink -f "$0")")
if (($# < 2)) || [[ -z ${ROOT_TOOLS:-} ]]; then
  sed -n '2,/^set/s/^# \?//p' "$0" >&2
  exit 2
fi
mkdir -p "$1"
folder=$(readlink -f "$1")
suite=$2
routes=("${@:3}")
((${#routes[@]} > 0)) || routes=(clone deb test)
base=$folder/$suite-base
source=$folder/$suite-source
clone=$source/root/isofront

# inside online|offline ROOT COMMAND...
inside() {
  "$scripts/debian_root.sh" "$1" "$2" env ISOFRONT_WARNINGS_AS_ERRORS=ON DISPLAY="$DISPLAY" \
    CMAKE_BUILD_PARALLEL_LEVEL="${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" "${@:3}"
}

# segments ROOT COMMAND...: the command line finds the demo's white matter, which is about 0.6 litres.
segments() {
  inside online "$@" selftest
  local report
  report=$(inside online "$@" segment /usr/share/mricron/templates/ch2.nii.gz --seed 60,120,101 --lower 98 --upper 130 \
    -o /tmp/white.nii.gz)
  grep -E '^voxels +6[0-9]{5}$' <<<"$report"
}

# saves_demo ROUTE ROOT COMMAND...: the window segments the demo, and gets the same voxels as the command line.
saves_demo() {
  rm -rf "$2/tmp/demo"
  inside online "${@:2}" --demo --save-demo /tmp/demo
  cmp "$2/tmp/demo/mask.nii.gz" "$2/tmp/white.nii.gz"
  cp "$2/tmp/demo/window.png" "$folder/$suite-$1.png"
}

route_clone() {
  inside online "$source" isofront/run --version
  segments "$source" isofront/run cli
  saves_demo "${1:-clone}" "$source" isofront/run
}

route_deb() {
  local system=$folder/$suite-deb
  inside online "$source" isofront/run package
  local -x ROOT_TOOLS=
  rm -rf --one-file-system "$system"
  cp -a "$base" "$system"
  cp "$clone"/build/package/*.deb "$system/tmp/isofront.deb"
  inside online "$system" sh -ec 'apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends /tmp/isofront.deb >/dev/null
    useradd --create-home user'
  local user=("$system" runuser -u user -- env --chdir /tmp)
  segments "${user[@]}" isofront-cli
  saves_demo deb "${user[@]}" isofront
  inside online "$system" sh -c '! ldd /usr/libexec/isofront/* | grep "not found"'
  inside online "${user[@]}" isofront-cli mesh white.nii.gz --decimate 50 -o white.stl
  inside online "${user[@]}" isofront-cli segment /usr/share/doc/isofront/docs/images/window.png --seed 9,9 \
    --units amplitude --lower 0 --time 5 -o corner.gpkg
}

route_test() {
  inside online "$source" isofront/scripts/install.sh test
  inside offline "$source" env -u DISPLAY isofront/run test
  route_clone test
}

"$scripts/debian_root.sh" make "$suite" "$base"
[[ -d $source ]] || cp -a "$base" "$source"
dirname "$(readlink -f "$(g++ -print-file-name=libstdc++.so.6)")" >"$source/etc/ld.so.conf.d/00-gcc.conf"
"$scripts/debian_root.sh" online "$source" ldconfig
[[ -d $clone ]] || git clone --quiet "file://$(git -C "$scripts" rev-parse --path-format=absolute --git-common-dir)" "$clone"
git -C "$clone" fetch --quiet "file://${scripts%/*}" HEAD
git -C "$clone" checkout --quiet --force --detach FETCH_HEAD

exec {display}< <(exec Xvfb -displayfd 1 -noreset -screen 0 1440x900x24)
server=$!
trap 'kill $server' EXIT
read -r -u "$display" number
DISPLAY=:$number

for route in "${routes[@]}"; do
  "route_$route"
  echo "$suite: the route '$route' works."
done
