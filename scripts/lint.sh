#!/usr/bin/env bash
# Checks every source file. An argument limits clang-tidy to the targets whose name matches that pattern.
set -euo pipefail
cd "$(dirname "$0")/.."

sources() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

sources '*.cpp' '*.h' '*.cl' | xargs -0 clang-format --dry-run --Werror
sources '*.sh' run .ci/run | xargs -0 shellcheck

# clang-tidy sees each target as one file (see the lint preset). A clean result is remembered under a hash of
# the preprocessed text, comments included, and of the settings.
tidy() {
  local unit=$1 command key
  command=$(jq -r --arg unit "$unit" '.[] | select(.file == $unit) | .command' build/lint/compile_commands.json)
  key=$({
    cat .clang-tidy
    clang-tidy --version
    sh -c "${command% -o *} -E -C \"\$0\"" "$unit"
  } | sha256sum | cut -c 1-32)
  [[ -e build/lint/clean/$key ]] && return
  local start=$SECONDS
  clang-tidy -p build/lint --quiet --config-file .clang-tidy --header-filter "^$PWD/" \
    --checks -bugprone-suspicious-include --extra-arg -Wno-unknown-warning-option \
    --extra-arg "-include$PWD/cmake/itk_under_clang.h" "$unit" 2> >(grep -v 'warnings generated' >&2) || return 1
  echo "clang-tidy: $(basename "${unit%.dir/*}") is clean ($((SECONDS - start)) s)"
  touch "build/lint/clean/$key"
}
export -f tidy

cmake --preset lint >/dev/null
mkdir -p build/lint/clean
# Generated code is left out: the embedded kernels and Qt's resources.
jq -r --arg pattern "${1:-.}" '.[] | (.command | capture("CMakeFiles/(?<name>[^/]+)\\.dir/").name) as $target
  | select($target != "isofront_kernels" and (.file | contains("/.rcc/") | not) and ($target | test($pattern)))
  | .file' build/lint/compile_commands.json |
  xargs -r -d '\n' -n 1 -P "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" bash -o pipefail -c "tidy \"\$0\""
