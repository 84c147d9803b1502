#!/usr/bin/env bash
# ./run sanitize [address|thread] [CTEST ARGS], and ./run fuzz NAME [SECONDS].
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."

jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
lists=$PWD/tests/sanitizers

# build PRESET TARGET...
build() {
  [[ -f build/$1/build.ninja ]] || cmake --preset "$1"
  cmake --build "build/$1" --parallel "$jobs" --target "${@:2}"
}

# options COMMON...
options() {
  # PoCL's LLVM gives a thread its own signal stack, which the sanitizer would then fail to free.
  export ASAN_OPTIONS="detect_stack_use_after_return=1 quarantine_size_mb=64 use_sigaltstack=0 $*"
  export LSAN_OPTIONS="suppressions='$lists/leaks.supp' print_suppressions=0"
  export UBSAN_OPTIONS="print_stacktrace=1 $*"
  export TSAN_OPTIONS="suppressions='$lists/races.supp' $*"
}

sanitize() {
  local preset=address chosen status=0
  if [[ ${1:-} == address || ${1:-} == thread ]]; then
    preset=$1
    shift
  fi
  if [[ $preset == thread ]]; then
    build thread test_document test_project test_faults
    chosen=(--tests-regex '^(document|project|faults)$')
  else
    build address all
    chosen=(--exclude-regex oclgrind) # It must be loaded first, and so must the sanitizer.
  fi
  # Reports go to files, since a test may expect its program to fail, and helpers have no terminal.
  local reports=$PWD/build/$preset/reports
  rm -rf "$reports"
  mkdir "$reports"
  options "log_path='$reports/report' log_exe_name=1"
  ctest --test-dir "build/$preset" --output-on-failure --no-tests=error --parallel "$jobs" "${chosen[@]}" "$@" || status=1
  if compgen -G "$reports/*" >/dev/null; then
    tail -v -n +1 "$reports"/*
    status=1
  fi
  return "$status"
}

fuzz() {
  local folder=build/address/fuzz/${1:?Name a parser: see docs/development.md.}
  build address fuzzer
  options
  mkdir -p "$folder/corpus"
  ISOFRONT_FUZZ=$1 exec build/address/bin/fuzzer -max_total_time="${2:-60}" -timeout=10 -malloc_limit_mb=1024 \
    -max_len=8192 -artifact_prefix="$folder/" "$folder/corpus"
}

"$@"
