#!/usr/bin/env bash
# Checks every source file. An argument limits clang-tidy to the targets whose name matches that pattern.
set -euo pipefail
cd "$(dirname "$0")/.."

status=0
# check COMMAND... -- PATHSPEC... runs the command on those files, if there are any.
check() {
  local command=()
  while [[ $1 != -- ]]; do
    command+=("$1")
    shift
  done
  git ls-files -z --cached --others --exclude-standard "$@" | xargs -0 -r "${command[@]}" || status=1
}

# Debian 12 has no ruff.
ruff_version=0.17.8
ruff=build/ruff-$ruff_version/bin/ruff
if [[ ! -x $ruff ]]; then
  /usr/bin/python3 -m venv "${ruff%/bin/*}"
  "${ruff%/*}/pip" install --quiet --only-binary :all: "ruff==$ruff_version"
fi

check clang-format-22 --dry-run --Werror -- '*.cpp' '*.h' '*.cl'
check shellcheck -- '*.sh' run .ci/run
check "$ruff" check --quiet -- '*.py'
check "$ruff" format --quiet --diff -- '*.py'
check mypy --strict -- '*.py' ':!tests/'

# clang-tidy sees each target as one file (see the lint preset). From version 22 on, it spends no time on
# library headers beyond parsing them. A clean result is remembered under a hash of the preprocessed text,
# comments included, and of the settings.
tidy() {
  local target=$1 unit=$2 command key
  command=$(jq -r --arg unit "$unit" 'first(.[] | select(.file == $unit)).command' build/lint/compile_commands.json)
  key=$({
    cat .clang-tidy
    clang-tidy-22 --version
    sh -c "${command% -o *} -E -C \"\$0\"" "$unit"
  } | sha256sum | cut -c 1-32)
  [[ -e build/lint/clean/$key ]] && return
  local TIMEFORMAT="clang-tidy: $target took %1U s"
  time clang-tidy-22 -p build/lint --quiet --config-file .clang-tidy --header-filter "^$PWD/" \
    --extra-arg -Wno-unknown-warning-option --extra-arg "--gcc-install-dir=$(dirname "$(g++ -print-libgcc-file-name)")" \
    --extra-arg "-include$PWD/cmake/itk_under_clang.h" "$unit" || return 1
  touch "build/lint/clean/$key"
}
export -f tidy

cmake --preset lint >/dev/null
mkdir -p build/lint/clean
# Generated code is left out: the embedded kernels and Qt's resources.
jq -r --arg pattern "${1:-.}" '.[] | (.command | capture("CMakeFiles/(?<name>[^/]+)\\.dir/").name) as $target
  | select($target != "isofront_kernels" and (.file | contains("/.rcc/") | not) and ($target | test($pattern)))
  | $target, .file' build/lint/compile_commands.json |
  xargs -r -d '\n' -n 2 -P "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" bash -o pipefail -c "tidy \"\$0\" \"\$1\"" || status=1
((status == 0))
