# shellcheck shell=bash
# The stages of .ci/run that cover every instruction set, on an x86-64 or an AArch64 host.
# An ARCH is x86_64 or aarch64.

host=$(uname -m)
# Emulation is slow and the cores are shared, so these run fewer cases and wait longer for each.
check=(check --share 0.25 --timeout 120 --save-in build)
# What CMake downloads for a user with no copy of xsimd. Debian's is 8.1.
xsimd_14=$PWD/build/xsimd-14

# Older x86-64 CPUs, and one whose operating system does not save the wide registers.
stage_x86() {
  local program
  build_program x86_64
  program=$(program_folder x86_64)/bin/lanelife
  expect_kernel sse2 emulate x86_64 Nehalem "$program"
  expect_kernel avx2 emulate x86_64 "$haswell" "$program"
  expect_kernel sse2 emulate x86_64 "$haswell,-xsave" "$program"
}

# NEON, on a CPU with none of the later extensions.
stage_neon() {
  build_program aarch64
  expect_kernel neon emulate aarch64 cortex-a53 "$(program_folder aarch64)/bin/lanelife"
}

# AVX-512 through SIMDe on a CPU that would trap the real instructions, then natively if possible.
stage_avx512() {
  local folder=$PWD/build/simde source
  build_program x86_64
  mkdir -p "$folder"
  for source in kernels/isa/avx512.cpp kernels/list.cpp; do
    x86_64-linux-gnu-g++ -std=c++20 -O2 -mavx2 -Wno-psabi -include .ci/simde.hpp \
      -I . -I include -I src -I "$(program_folder x86_64)/kernels/generated" -c "$source" -o "$folder/${source##*/}.o"
  done
  relink x86_64 "$folder"
  expect_kernel avx512 emulate x86_64 "$haswell" "$folder/lanelife"

  if grep -qw avx512bw /proc/cpuinfo; then
    expect_kernel avx512 build/release/bin/lanelife
  else
    say "NOTICE: this CPU has no AVX-512, so that kernel ran only through SIMDe"
  fi
}

# No code for a wide instruction set can stand in for common code, in any kind of build.
stage_symbols() {
  local compiler
  for compiler in gcc clang; do
    expect_leak "$compiler" exports 'inline void shared() {} auto* table = shared;'
    expect_leak "$compiler" initialises 'int f(); int variable = f();'
    expect_leak "$compiler" runs 'extern "C" void _sub_I_0() { asm("vzeroall"); }'
    check_symbols_of "$compiler" Release
    check_symbols_of "$compiler" Debug
  done
  # On x86-64 the sanitize stage has these objects, and checks them.
  [[ $host == x86_64 ]] || check_symbols_of clang Sanitize
}

# The pairs of compiler and xsimd that no other stage runs, and the symbols under GCC's sanitizers.
stage_compilers() {
  local arch compiler
  install_xsimd_14
  check_kernels_built_with aarch64 clang /usr/include 8
  for arch in x86_64 aarch64; do
    for compiler in gcc clang; do
      [[ $arch-$compiler == "$host-gcc" ]] ||
        check_kernels_built_with "$arch" "$compiler" "$xsimd_14/include" 14
    done
  done
  check_symbols_of gcc Sanitize
}

install_xsimd_14() (
  flock 9
  [[ ! -f $xsimd_14/include/xsimd/xsimd.hpp ]] || return 0
  if ! have micromamba; then
    say "xsimd 14 comes from conda-forge. Install micromamba, or put its headers in $xsimd_14/include."
    return 1
  fi
  # Only headers, so one platform's package serves every host.
  micromamba create --quiet --yes --no-deps --platform linux-64 --prefix "$xsimd_14" \
    --override-channels --channel conda-forge xsimd=14
) 9>"$xsimd_14.lock"

# Less the features that QEMU lacks and would warn about.
haswell=Haswell,-pcid,-x2apic,-tsc-deadline,-hle,-invpcid,-rtm

# emulate ARCH CPU PROGRAM [ARGS...]
emulate() {
  local libraries=()
  [[ $1 == "$host" ]] || libraries=(-L "/usr/$1-linux-gnu")
  "qemu-$1" "${libraries[@]}" -cpu "${@:2}"
}

# expect_kernel KERNEL COMMAND...: that lanelife picks KERNEL by itself, and passes its checks.
expect_kernel() {
  local chosen
  say "-- $1: ${*:2}"
  chosen=$("${@:2}" kernels | awk '$2 == "default" { print $1 }')
  if [[ $chosen != "$1" ]]; then
    say "the default kernel is '$chosen', not $1"
    return 1
  fi
  "${@:2}" "${check[@]}"
}

# configure_for ARCH gcc|clang FOLDER [CMAKE-ARGS...]
configure_for() {
  local options=(-DCMAKE_CXX_COMPILER="$1-linux-gnu-g++")
  [[ $2 == gcc ]] ||
    options=(-DCMAKE_CXX_COMPILER=clang++ -DCMAKE_CXX_COMPILER_TARGET="$1-linux-gnu")
  [[ $1 == "$host" ]] ||
    options+=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR="$1" -Dfmt_DIR="$PWD/.ci/cross"
      -DCMAKE_REQUIRE_FIND_PACKAGE_{ZLIB,PNG}"=OFF")
  forget_if_moved "$3"
  cmake --preset program -B "$3" --no-warn-unused-cli "${options[@]}" "${@:4}" >/dev/null
}

program_folder() { if [[ $1 == "$host" ]]; then echo build/release; else echo "build/$1"; fi; }

# build_program ARCH: the host's is the one that the tests built.
build_program() (
  if [[ $1 == "$host" ]]; then
    build_release lanelife_program
  else
    flock 9
    configure_for "$1" gcc "build/$1"
    ninja --quiet -C "build/$1" lanelife_program
  fi
) 9>"build/$1.lock"

# relink ARCH FOLDER: links FOLDER/lanelife, in which the objects under FOLDER replace the library's
# own. That saves compiling the rest of the program again.
relink() (
  local objects link
  objects=$(find "$2" -name '*.cpp.o' -print0 | xargs -0 --no-run-if-empty printf '%q ')
  cd "$(program_folder "$1")" || return
  link=$(ninja -t commands -s bin/lanelife)
  [[ -n $objects && $link == *' -o bin/lanelife '* ]] || return
  bash -c "${link/ -o bin\/lanelife /" $objects -o ${2@Q}/lanelife "}"
)

# check_kernels_built_with ARCH gcc|clang XSIMD-FOLDER XSIMD-VERSION
check_kernels_built_with() {
  local folder=$PWD/build/kernels/$1-$2-xsimd-$4
  say "-- $1, $2, xsimd $4"
  configure_for "$1" "$2" "$folder" -DLANELIFE_BUILD_TOOLS=OFF -DLANELIFE_XSIMD_INCLUDE_DIR="$3"
  ninja --quiet -C "$folder" lanelife_kernels
  check_kernels_in "$1" "$folder"
}

# check_kernels_in ARCH BUILD-FOLDER: checks the kernels that were compiled there.
check_kernels_in() {
  local folder=$2/kernels
  build_program "$1"
  [[ $1 != x86_64 ]] || check_symbols "$2"
  relink "$1" "$folder"
  if [[ $1 == "$host" ]]; then
    "$folder/lanelife" "${check[@]}"
  else
    emulate "$1" max "$folder/lanelife" "${check[@]}"
  fi
}

# check_symbols_of gcc|clang BUILD-TYPE
check_symbols_of() {
  local sanitizers='-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS'
  local folder=build/kernels/$1-$2 objects
  if [[ $host-$1-$2 == x86_64-gcc-Release ]]; then
    folder=build/release
    build_release lanelife_kernels
  else
    # Debug information changes no code, and is slow to make.
    configure_for x86_64 "$1" "$folder" -DLANELIFE_BUILD_TOOLS=OFF -DCMAKE_BUILD_TYPE="$2" \
      -DCMAKE_CXX_FLAGS_DEBUG= -DCMAKE_CXX_FLAGS_SANITIZE="$sanitizers"
    mapfile -t objects < <(wide_objects "$folder")
    ninja --quiet -C "$folder" "${objects[@]}"
  fi
  check_symbols "$folder"
}

# wide_objects BUILD-FOLDER: prints every object of the library that gets an -m flag.
wide_objects() {
  ninja -C "$1" -t commands lanelife | sed -nE 's/ -mllvm//g; s/.* -m.* -o (\S+) -c .*/\1/p'
}

# check_symbols BUILD-FOLDER: checks those objects, which must have been built.
check_symbols() {
  local objects
  mapfile -t objects < <(wide_objects "$1")
  .ci/check-symbols "${objects[@]/#/"$1/"}"
  say "-- ${1##*/}: nothing leaks from ${objects[*]##*/}"
}

# expect_leak gcc|clang WORD SOURCE: the check rejects SOURCE, and says WORD.
expect_leak() {
  local compiler=(x86_64-linux-gnu-g++) report
  [[ $1 == gcc ]] || compiler=(clang++ --target=x86_64-linux-gnu)
  mkdir -p build/kernels
  "${compiler[@]}" -std=c++20 -mavx2 -x c++ -c -o build/kernels/leak.o - <<<"$3"
  if report=$(.ci/check-symbols build/kernels/leak.o 2>&1) || [[ $report != *" $2 "* ]]; then
    say "check-symbols missed the leak in: $3"
    return 1
  fi
}
