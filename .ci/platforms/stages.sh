# shellcheck shell=bash
# The stages of .ci/run for other systems and toolchains. Each installs what it needs: the Debian
# packages in the list of its name here, and the rest under build/platforms. They need an x86-64
# host.

source .ci/instruction-sets.sh

platform_folder=$PWD/build/platforms

# The libraries, the DLLs and the programs from MinGW-w64, run under Wine.
stage_windows() {
  local folder=$platform_folder/windows
  local -x WINEPREFIX=$folder/wine WINEDEBUG=-all LC_ALL=C.UTF-8
  local mingw=x86_64-w64-mingw32-g++-posix
  local -x WINEPATH
  WINEPATH="$(dirname "$($mingw -print-libgcc-file-name)");/usr/x86_64-w64-mingw32/lib"
  local target=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64
    -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix -DCMAKE_CXX_COMPILER="$mingw"
    "-DCMAKE_FIND_ROOT_PATH=$folder/libraries;/usr/x86_64-w64-mingw32"
    -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}"=ONLY")
  build_libraries "$folder" libpng1.6 pugixml benchmark googletest -- "${target[@]}"
  configure_cross "$folder" "${target[@]}" -DCMAKE_CROSSCOMPILING_EMULATOR=wine
  ninja --quiet -C "$folder/build" all platform_check
  .ci/platforms/check-windows "$folder/build/bin" "$folder/build/examples/plugin/life_plugin.dll"
}

# Compiled and linked, but not run.
stage_macos() {
  local arch folder target
  for arch in aarch64 x86_64; do
    folder=$platform_folder/macos-$arch
    mapfile -t target < <(zig_target "$arch-macos.13.0")
    target+=(-DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_SYSTEM_PROCESSOR="$arch"
      -DCMAKE_INSTALL_NAME_TOOL="$(command -v llvm-install-name-tool-14)"
      -DCMAKE_FIND_ROOT_PATH="$folder/libraries"
      -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}"=ONLY")
    build_libraries "$folder" pugixml benchmark -- "${target[@]}"
    configure_cross "$folder" "${target[@]}" -DLANELIFE_BUILD_TESTS=OFF \
      -DCMAKE_MODULE_LINKER_FLAGS=-shared # Zig's linker cannot make a bundle.
    ninja --quiet -C "$folder/build" all
    llvm-objdump --macho --private-header "$folder"/build/{bin/lanelife{,-bench,-compare},src/liblanelife.dylib} |
      grep -c "MH_MAGIC_64 *${arch/aarch64/arm64}" --ignore-case | grep -x 4 >/dev/null
    say "-- macOS on $arch was compiled and linked, and not run"
  done
}

# The core and the files with musl, on a 32-bit CPU, on RISC-V and on a big-endian CPU.
stage_portable() {
  local arch target
  mapfile -t target < <(zig_target x86_64-linux-musl)
  build_platform_check musl "${target[@]}" -DCMAKE_SYSTEM_NAME=Linux
  "$platform_folder/musl/build/bin/platform_check" 0.25
  for arch in i686 riscv64 s390x; do
    build_platform_check "$arch" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_CXX_COMPILER="$arch-linux-gnu-g++" \
      -DCMAKE_EXE_LINKER_FLAGS=-static
    "qemu-${arch/i686/i386}" "$platform_folder/$arch/build/bin/platform_check" 0.1
  done
}

# The checker's cases and the C tests under Node, and the web page in Chromium.
stage_wasm() {
  local folder=$platform_folder/wasm
  install_from_conda "$folder/emscripten" emscripten=4.0.9
  install_from_conda "$folder/binaryen" 'binaryen>=121' # The one that comes with it is too old for it.
  install_xsimd_14
  local -x PATH=$folder/emscripten/bin:$PATH EM_BINARYEN_ROOT=$folder/binaryen
  build_platform_check wasm -DLANELIFE_XSIMD_INCLUDE_DIR="$xsimd_14/include" --toolchain \
    "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake"
  ninja --quiet -C "$folder/build" all c99_wasm_test
  node "$folder/build/bin/platform_check.js" 1 | tee "$folder/check.txt"
  grep -q '^simd128 passed' "$folder/check.txt"
  node "$folder/build/bin/c99_wasm_test.js"
  make_venv "$folder/browser" .ci/platforms/browser.requirements
  "$folder/browser/bin/python" tests/platforms/check_page.py "$folder/build/web" "$folder"
}

# The oldest and the newest versions that the manual claims, libc++, and MPICH.
stage_versions() {
  local folder=$platform_folder/versions
  install_from_conda "$folder/oldest" fmt=8.1 benchmark=1.6.1
  build_with_versions oldest -DCMAKE_CXX_COMPILER=g++-11 -DMPI_EXECUTABLE_SUFFIX=.mpich
  ninja --quiet -C "$folder/oldest-build" lanelife-mpi
  local census=(census --root lanelife --count 200 --threads 1 -o)
  mpirun.mpich -launcher fork -n 3 "$folder/oldest-build/bin/lanelife-mpi" "${census[@]}" "$folder/many.csv" >/dev/null
  "$folder/oldest-build/bin/lanelife" "${census[@]}" "$folder/one.csv" >/dev/null
  cmp "$folder"/{one,many}.csv

  install_from_conda "$folder/newest" fmt=12 benchmark=1.9 xsimd=14 libstdcxx
  # Clang 19 finds a deprecated call inside libstdc++ 12's stable_sort.
  build_with_versions newest -DCMAKE_CXX_COMPILER=clang++-19 -DLANELIFE_BUILD_MPI=OFF \
    -DCMAKE_CXX_FLAGS=-Wno-error=deprecated-declarations \
    -DCMAKE_EXE_LINKER_FLAGS="-L$folder/newest/lib -Wl,-rpath,$folder/newest/lib"

  # The system's C++ libraries are built for libstdc++, so this one goes without them.
  say "-- libc++"
  cmake --preset program -B "$folder/libc++" -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_CXX_FLAGS=-stdlib=libc++ \
    -Dfmt_DIR="$PWD/.ci/cross" -DCMAKE_DISABLE_FIND_PACKAGE_pugixml=ON -DLANELIFE_BUILD_MPI=OFF >/dev/null
  ninja --quiet -C "$folder/libc++" lanelife_program
  "$folder/libc++/bin/lanelife" "${check[@]}"

  # Each refusal is one message. The address leads nowhere, so nothing is fetched.
  install_from_conda "$folder/too-old" fmt=7
  expect_refusal 'needs fmt 8.1 or later, and found 7' -Dfmt_DIR="$folder/too-old/lib/cmake/fmt"
  # Only its version is read, so this stands in for Ubuntu 22.04's xsimd.
  mkdir -p "$folder/too-old/include/xsimd/config"
  printf '#define XSIMD_VERSION_%s\n' 'MAJOR 7' 'MINOR 6' >"$folder/too-old/include/xsimd/config/xsimd_config.hpp"
  expect_refusal 'xsimd 7.6 in .* is too old .*Fetching file.*Install xsimd 8.1 or later' \
    -DLANELIFE_XSIMD_INCLUDE_DIR="$folder/too-old/include" -DLANELIFE_XSIMD_URL="file://$folder/none"
}

# One wheel, built with Python 3.12, passes the tests there and on a later Python.
stage_abi3() {
  local folder=$platform_folder/abi3 version
  for version in 3.12 3.14; do
    install_from_conda "$folder/$version" "python=$version" pip numpy pytest
  done
  rm -f "$folder"/*.whl
  pip_in "$folder/3.12" wheel --no-deps --wheel-dir "$folder" --config-settings=build-dir="$folder/build" .
  for version in 3.12 3.14; do
    pip_in "$folder/$version" install --root-user-action ignore --no-deps --force-reinstall "$folder"/*-cp312-abi3-*.whl
    "$folder/$version/bin/python" -m pytest --quiet
  done
}

# The GitHub workflow and cibuildwheel's settings are well formed. Neither is run, but the action's
# installation is.
stage_workflow() {
  local folder=$platform_folder/workflow
  install_from_conda "$folder/actionlint" actionlint
  "$folder/actionlint/bin/actionlint" .github/workflows/*.yml
  make_venv "$folder/venv" .ci/platforms/wheels.requirements
  "$folder/venv/bin/cibuildwheel" --platform linux --print-build-identifiers | grep cp312-manylinux
  rm -rf "$folder/installed"
  tools/action/install "$folder/installed"
  "$folder/installed/bin/lanelife-compare" --version
}

# install_from_conda FOLDER PACKAGE...
install_from_conda() {
  [[ -f $1/made-from && $(<"$1/made-from") == "${*:2}" ]] && return
  if ! have micromamba; then
    say "${*:2} come from conda-forge. Install micromamba."
    return 1
  fi
  rm -rf "$1"
  mkdir -p "${1%/*}"
  flock "$platform_folder/conda.lock" micromamba create --quiet --yes --prefix "$1" --override-channels \
    --channel conda-forge "${@:2}" >/dev/null
  echo "${*:2}" >"$1/made-from"
}

# zig_target TRIPLE: prints the CMake arguments that make Zig's Clang the compiler, one on a line.
zig_target() (
  local folder=$platform_folder/zig tool zig
  mkdir -p "$folder"
  exec 9>"$folder/lock"
  flock 9
  make_venv "$folder/venv" .ci/platforms/zig.requirements
  zig=$(echo "$folder"/venv/lib/python*/site-packages/ziglang/zig)
  for tool in "C_COMPILER cc -target $1" "CXX_COMPILER c++ -target $1" "AR ar" "RANLIB ranlib"; do
    local script=$folder/$1-${tool%% *}
    printf '#!/usr/bin/env bash\nZIG_GLOBAL_CACHE_DIR=%q exec %q %s "$@"\n' "$folder/cache" "$zig" "${tool#* }" >"$script"
    chmod +x "$script"
    echo "-DCMAKE_${tool%% *}=$script"
  done
)

# source_of PACKAGE: prints the folder of a Debian source package, which it fetches if need be.
source_of() (
  if [[ $1 == googletest ]]; then echo /usr/src/googletest && return; fi
  local folder=$platform_folder/sources
  mkdir -p "$folder/lists/partial"
  cd "$folder" || return
  exec 9>lock
  flock 9
  # Lists of its own leave the system's as they are.
  local apt=(apt-get -qq -o Dir::Etc::SourceList="$folder/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$folder/lists" -o APT::Sandbox::User="$(id -un)"
    -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=)
  if ! compgen -G "$1-*/" >/dev/null; then
    echo 'deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]' \
      'http://deb.debian.org/debian bookworm main' >sources.list
    "${apt[@]}" update >/dev/null && "${apt[@]}" source "$1" >/dev/null || return
  fi
  echo "$folder/$1"-*/
)

# build_libraries FOLDER PACKAGE... -- CMAKE-ARGS...: installs static libraries in FOLDER/libraries.
build_libraries() {
  local folder=$1 packages=() package source
  shift
  while [[ $1 != -- ]]; do packages+=("$1") && shift; done
  mkdir -p "$folder"
  for package in "${packages[@]}"; do
    source=$(source_of "$package")
    cmake -S "$source" -B "$folder/$package" -G Ninja --no-warn-unused-cli -Wno-dev "${@:2}" \
      -DCMAKE_BUILD_TYPE=MinSizeRel -DCMAKE_CXX_FLAGS=-w -DCMAKE_INSTALL_PREFIX="$folder/libraries" \
      -DBENCHMARK_ENABLE_{TESTING,WERROR}"=OFF" -DHAVE_STD_REGEX=ON -DGIT_VERSION=0.0.0 -DPNG_{SHARED,TESTS,EXECUTABLES}"=OFF" \
      >"$folder-$package.log" 2>&1 || { cat "$folder-$package.log" && return 1; }
    ninja --quiet -C "$folder/$package"
    cmake --install "$folder/$package" >/dev/null
  done
}

# configure_cross FOLDER CMAKE-ARGS...: sets up FOLDER/build. The libraries that are only headers are
# Debian's, through links that leave out the rest of /usr/include.
configure_cross() {
  local headers=$1/headers name
  mkdir -p "$headers"
  for name in xsimd xxhash.h Random123 CLI fmt nlohmann; do ln -sfn "/usr/include/$name" "$headers/$name"; done
  forget_if_moved "$1/build"
  cmake -S . -B "$1/build" -G Ninja --no-warn-unused-cli -DLANELIFE_WERROR=ON \
    -DCMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES="$headers" \
    -DLANELIFE_{XSIMD,XXHASH,RANDOM123}_INCLUDE_DIR="$headers" -DLANELIFE_UTFCPP_INCLUDE_DIR=/usr/include/utf8cpp \
    -D{fmt,CLI11,nlohmann_json}_DIR="$PWD/.ci/cross" "${@:2}" >/dev/null
}

# build_platform_check NAME CMAKE-ARGS...
build_platform_check() {
  say "-- $1"
  configure_cross "$platform_folder/$1" -DLANELIFE_BUILD_{TOOLS,TESTS,BENCH}"=OFF" \
    -DLANELIFE_BUILD_{IO,CHECKER}"=ON" -DCMAKE_DISABLE_FIND_PACKAGE_{ZLIB,PNG}"=ON" "${@:2}"
  ninja --quiet -C "$platform_folder/$1/build" platform_check
}

# build_with_versions oldest|newest CMAKE-ARGS...: the programs work with the libraries of that name.
build_with_versions() {
  local prefix=$platform_folder/versions/$1
  say "-- $(<"$prefix/made-from"), ${2#*=}"
  forget_if_moved "$prefix-build"
  cmake --preset release -B "$prefix-build" -DLANELIFE_BUILD_TESTS=OFF -DCMAKE_PREFIX_PATH="$prefix" "${@:2}" >/dev/null
  grep -q "^fmt_DIR.*$prefix" "$prefix-build/CMakeCache.txt"
  grep -q "^benchmark_DIR.*$prefix" "$prefix-build/CMakeCache.txt"
  ninja --quiet -C "$prefix-build" lanelife-bench lanelife-compare
  "$prefix-build/bin/lanelife" "${check[@]}"
  "$prefix-build/bin/lanelife-bench" --benchmark_filter='^sse2/256x256/torus/generations:256' | grep sse2
}

# expect_refusal REGEX CMAKE-ARGS...
expect_refusal() {
  local output
  if output=$(cmake --preset program -B "$platform_folder/versions/refused" --fresh "${@:2}" 2>&1) ||
    ! tr -s ' \n' ' ' <<<"$output" | grep -E "$1" >/dev/null; then
    say "CMake did not say '$1', but: $output"
    return 1
  fi
}
