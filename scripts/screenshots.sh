#!/usr/bin/env bash
# Makes the guide's pictures, from the demo MRI and from the phantoms of the window's tests.
set -euo pipefail
cd "$(dirname "$0")/.."

./run build
scripts/install.sh test
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
XDG_CONFIG_HOME=$scratch xvfb-run -a -s "-screen 0 1440x900x24" build/bin/isofront --demo --save-demo "$scratch" >/dev/null
cp "$scratch/window.png" docs/images/window.png

cmake --build build --parallel "$(nproc)" --target test_gui
ISOFRONT_PICTURES=$PWD/docs/images xvfb-run -a -s "-screen 0 1440x900x24" build/bin/test_gui '[guide]'
