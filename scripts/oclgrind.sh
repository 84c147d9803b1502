#!/usr/bin/env bash
# Runs a program under Oclgrind and fails on any finding, which Oclgrind itself only logs.
set -euo pipefail

if ! command -v oclgrind >/dev/null; then
  echo "Skipped: Oclgrind is not installed."
  exit 77
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
ISOFRONT_DEVICE=oclgrind XDG_CACHE_HOME=$scratch \
  oclgrind --data-races --check-api --max-errors 20 --log "$scratch/log" "$@"
if [[ -s $scratch/log ]]; then
  cat "$scratch/log"
  exit 1
fi
