# shellcheck shell=bash
# What the checks in this folder share.

here=$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")
# shellcheck disable=SC2034  # The checks use it.
root=$(readlink -f -- "$here/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# expect LINE COMMAND...: the command succeeds, and prints that line.
expect() {
  local output
  output=$("${@:2}") || fail "failed: ${*:2}"
  grep -qxF -- "$1" <<<"$output" || fail "${*:2}" "printed: $output" "expected: $1"
}

# expect_failure WORDS COMMAND...: the command fails, and says those words, however it wraps them.
expect_failure() {
  local output
  if output=$("${@:2}" 2>&1); then fail "should have failed: ${*:2}"; fi
  [[ $(tr -s ' \n' ' ' <<<"$output") == *"$1"* ]] || fail "$output" "expected: $1"
}

# expect_linked static|shared PROGRAM: a consumer has that kind of library, and works.
expect_linked() {
  local kind=static
  [[ $(readelf --dynamic "$2") != *'[liblanelife.so.0]'* ]] || kind=shared
  [[ $kind == "$1" ]] || fail "$2 has the $kind library, not the $1 one"
  expect 7 "$2"
}

# check_consumers static|shared [CMAKE-ARGS...]: builds the consumers in $scratch/build, with that
# kind of lanelife::lanelife, and runs them.
check_consumers() {
  local language
  [[ -d $scratch/consumer ]] || cp -r "$here" "$scratch/consumer"
  cmake -S "$scratch/consumer" -B "$scratch/build" -G Ninja -Werror=dev "${@:2}" >/dev/null
  ninja --quiet -C "$scratch/build"
  for language in c cpp; do
    expect_linked "$1" "$scratch/build/bin/${language}_lanelife"
    expect_linked static "$scratch/build/bin/${language}_static"
    expect_linked shared "$scratch/build/bin/${language}_shared"
  done
}
