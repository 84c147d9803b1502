#!/usr/bin/env bash
# Draws the pictures of docs/filters.md from the demo MRI.
set -euo pipefail
cd "$(dirname "$0")/.."
cmake --build build --target filter_pictures
build/bin/filter_pictures docs/images/filters
