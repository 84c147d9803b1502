#!/usr/bin/env bash
# Installs a build into a scratch folder, and uses the programs and the library from there: install_test.sh BUILD
set -euxo pipefail
root=$(readlink -f "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"

cmake --install "$1" --prefix "$scratch/first" >/dev/null
mv first "a prefix"
prefix="$scratch/a prefix"
cli=$prefix/bin/isofront-cli

# The page shows the example as it is.
# shellcheck disable=SC2016 # These are a code fence's backticks.
sed -n '/^```cpp/,/^```$/{/^```/!p}' "$root/docs/library.md" | diff - "$root/examples/segment/segment.cpp"
cmake -S "$root/examples/segment" -B example -G Ninja -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build example

scan=/usr/share/mricron/templates/ch2.nii.gz
example/segment $scan 80 120 93 library.nii.gz
"$cli" segment $scan --seed 80,120,93 -o program.nii.gz
cmp library.nii.gz program.nii.gz

# Each finds its helpers: JPEG needs the decoder, polygons GDAL's module, and decimation VTK's.
/usr/bin/python3 -c "
from PIL import Image, ImageDraw
picture = Image.new('L', (64, 64), 30)
ImageDraw.Draw(picture).ellipse((12, 12, 52, 52), 200)
picture.save('disc.jpg')
from osgeo import gdal
gdal.Translate('disc.tif', 'disc.jpg', outputSRS='EPSG:32631', outputBounds=(500000, 4600640, 500640, 4600000))"
example/segment disc.jpg 32 32 0 disc.png
example/segment disc.tif 32 32 0 disc.geojson
grep -q Polygon disc.geojson
"$cli" convert disc.jpg disc.nii
"$cli" mesh program.nii.gz --decimate 50 -o surface.stl

desktop-file-validate "$prefix/share/applications/isofront.desktop"
for page in "$prefix"/share/man/man1/isofront{,-cli}.1; do
  groff -man -ww -z -Kutf8 -Tutf8 "$page" 2>&1 | diff /dev/null -
done
