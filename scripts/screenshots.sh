#!/usr/bin/env bash
# Makes docs/images/window.png from the demo MRI.
set -euo pipefail
cd "$(dirname "$0")/.."

./run build
scripts/install.sh test
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
XDG_CONFIG_HOME=$scratch xvfb-run -a -s "-screen 0 1440x900x24" build/bin/isofront --demo --save-demo "$scratch" >/dev/null
cp "$scratch/window.png" docs/images/window.png
