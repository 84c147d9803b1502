#!/usr/bin/env bash
# Installs the missing Debian packages of a group in packages.txt: build, package, test, bench, lint or sanitize.
set -euo pipefail

groups=(build package test bench lint sanitize)
# shellcheck source=/dev/null
release=$(. /etc/os-release && echo "${VERSION_CODENAME:-}")
wanted=()
for group in "${groups[@]}"; do
  mapfile -t -O "${#wanted[@]}" wanted < <(awk -v group="$group" -v release="$release" \
    '$1 == group && (NF == 2 || $3 == release) {print $2}' "$(dirname "$0")/packages.txt")
  [[ $group == "$1" ]] && break
done

for tool in g++ cmake; do
  command -v $tool >/dev/null && continue
  echo "$tool is missing. Isofront needs GCC 16 and CMake 4.4, which are newer than those of Debian 12 and 13." >&2
  exit 1
done

if ! command -v apt-get >/dev/null; then
  echo "This is not a Debian system. It needs the equivalents of: ${wanted[*]}" >&2
  exit 0
fi

installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' | awk '$1 == "installed" {print $2}')
mapfile -t missing < <(printf '%s\n' "${wanted[@]}" | grep --invert-match --line-regexp --fixed-strings "$installed")
((${#missing[@]} > 0)) || exit 0

echo "Installing ${missing[*]}" >&2
as_root=()
((EUID == 0)) || as_root=(sudo)
"${as_root[@]}" apt-get update -qq >&2
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
