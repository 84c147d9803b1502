#!/usr/bin/env bash
# Packs the built programs into build/package/isofront_VERSION_ARCHITECTURE.deb, for this release of Debian.
# The package names whoever builds it as its maintainer: DEBFULLNAME and DEBEMAIL, or else the account.
set -euo pipefail
umask 022
root=$(readlink -f "$(dirname "$0")/..")

rm -rf "$root/build/package"
mkdir -p "$root/build/package/debian"
cd "$root/build/package"
stage=$PWD/debian/isofront
docs=$stage/usr/share/doc/isofront

DESTDIR=$stage cmake --install .. --prefix /usr --component programs --strip >/dev/null
# shellcheck source=/dev/null
version=$("$stage/usr/bin/isofront-cli" --version)+$(. /etc/os-release && echo "$ID${VERSION_ID:-}")
maintainer="${DEBFULLNAME:-$(id -un)} <${DEBEMAIL:-$(id -un)@$(uname -n)}>"
control=$(<"$root/packaging/control")
echo "${control/@MAINTAINER@/"$maintainer"}" >debian/control
printf 'isofront (%s) unstable; urgency=medium\n\n  * See CHANGELOG.md.\n\n -- %s  %s\n' \
  "$version" "$maintainer" "$(date -R)" >debian/changelog

install -m 644 debian/changelog "$root/CHANGELOG.md" "$root/packaging/copyright" "$docs"
for package in libcli11-dev nlohmann-json3-dev libfmt-dev opencl-clhpp-headers libxrl-dev; do
  install -D -m 644 "/usr/share/doc/$package/copyright" "$docs/notices/$package"
done
gzip -9n "$docs/changelog" "$stage"/usr/share/man/man1/*

# Qt loads these plug-ins by name, so no linker sees them, and their packages differ among releases.
plugins=$(dpkg-query --search '*/qt6/plugins/'{platforms/libqxcb,iconengines/libqsvgicon,imageformats/libqsvg}.so |
  cut -d : -f 1 | sort -u | paste -s -d ,)
mkdir "$stage/DEBIAN"
strip --strip-unneeded "$stage"/usr/libexec/isofront/*
dpkg-shlibdeps --warnings=0 -l"$stage"/usr/libexec/isofront "$stage"/usr/bin/* "$stage"/usr/libexec/isofront/isofront-*
dpkg-gencontrol -P"$stage" -Vqt:Plugins="$plugins"
(cd "$stage" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build "$stage" . >&2
ls "$PWD"/*.deb
