# shellcheck shell=bash
# Installing and building, for tools/run, tools/test and .ci/run. The functions here write only to
# standard error and never read standard input: both belong to the program that runs afterwards.

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd -P)

say() { printf '%s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null; }
in_ci() { [[ ${CI:-} == true ]]; }
cores() { nproc 2>/dev/null || getconf _NPROCESSORS_ONLN; }

# Prints the "package description" lines of the given lists that dpkg does not know to be installed.
missing_packages() {
  local installed=''
  if have dpkg-query; then
    installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n')
  fi
  local package description
  while read -r package description; do
    [[ -z $package || $package == '#'* ]] && continue
    grep -qxF "installed $package" <<<"$installed" || echo "$package $description"
  done < <(cat "$@")
}

apt_get() {
  local command=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@")
  if ((EUID == 0)); then "${command[@]}"; else sudo "${command[@]}"; fi
}

# Installs what is missing from the given lists. Where it cannot, it names what is needed and goes
# on, since that may have been installed in another way. Under CI=true, a failure of apt is fatal.
install_packages() {
  local missing packages
  missing=$(missing_packages "$@")
  [[ -n $missing ]] || return 0

  if ! have apt-get || ! have dpkg-query; then
    say "This is not Debian or Ubuntu, so nothing is installed for you. The build needs:"
    cut -d ' ' -f 2- <<<"$missing" | sed 's/^/  /'
    return 0
  fi

  mapfile -t packages < <(cut -d ' ' -f 1 <<<"$missing")
  if ((EUID == 0)) || have sudo; then
    say "Installing with apt-get: ${packages[*]}"
    # One unreachable source fails the update, though the others may have all that we need.
    apt_get update || true
    apt_get install --yes --no-install-recommends "${packages[@]}" && return 0
  fi
  say "Could not install packages. To do so, run this as root:"
  say "  apt-get update && apt-get install ${packages[*]}"
  ! in_ci
} >&2 </dev/null

# forget_if_moved FOLDER: CMake refuses a build folder that was moved or copied with its source.
forget_if_moved() {
  local cache=$1/CMakeCache.txt
  if [[ -f $cache ]] && ! grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$cache"; then
    rm -rf "$1"
  fi
}

# configure PRESET [CMAKE-ARGS...]: sets up build/PRESET.
configure() {
  forget_if_moved "$root/build/$1"
  (cd "$root" && cmake --preset "$@" >/dev/null)
} >&2 </dev/null

# build PRESET [TARGET [CMAKE-ARGS...]]: configures and builds build/PRESET.
build() {
  configure "$1" "${@:3}"
  cmake --build "$root/build/$1" --target "${2:-all}"
} >&2 </dev/null

# run_tests PRESET [CTEST-ARGS...]: under CI=true, an unexpected skip fails too.
run_tests() (
  cd "$root" || return
  local jobs=$(($(cores) + 1)) # Some tests spend their time waiting for a signal or a deadline.
  in_ci || exec ctest --parallel "$jobs" --preset "$@"
  local report=$root/build/$1/tests.xml
  rm -f "$report"
  ctest --parallel "$jobs" --output-junit "$report" --preset "$@" &&
    "$(system_python)" tests/support/check_skips.py "$report"
)

# The Python whose headers the package lists install, whatever else is on PATH. $PYTHON overrides it.
system_python() {
  local default=/usr/bin/python3
  [[ -x $default ]] || default=python3
  echo "${PYTHON:-$default}"
}

# pip_in VENV PIP-ARGS...
pip_in() { "$1/bin/python" -m pip --quiet --disable-pip-version-check "${@:2}"; }

# make_venv FOLDER LIST...: makes a virtual environment with the first list's packages, unless one
# was made from the same lists. The others are those that the first includes.
make_venv() {
  local wanted
  wanted=$(echo "$1" && "$(system_python)" -VV && cat "${@:2}") || return
  [[ -f $1/made-from && $(<"$1/made-from") == "$wanted" ]] && return
  say "Installing Python packages in $1"
  "$(system_python)" -m venv --clear "$1" &&
    pip_in "$1" install --no-compile --requirement "$2" &&
    echo "$wanted" >"$1/made-from"
} >&2 </dev/null
