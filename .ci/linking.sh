# shellcheck shell=bash
# The stages of .ci/run that use lanelife as another project would.

# What `cmake --install` gives works from outside the project, even after it is moved.
stage_install() {
  build_release all
  tests/install/check build/release
}

# The template, lanelife_add_kernel_test() and the script of action.yml work in another repository.
stage_action() {
  build_release all
  cmake --install build/release --prefix build/ci/installed >/dev/null
  tests/install/check-plugin-repository build/ci/installed
}

# FetchContent and add_subdirectory build only the core, and leak nothing.
stage_subproject() { tests/install/check-subproject; }

# Files that the release wrote open whole, and programs written against it give the same answers.
stage_release() {
  build_release all
  tests/release/check build/release
}

# The shared library has the release's functions and types, and exports nothing private.
stage_abi() {
  build_release lanelife_shared lanelife_files
  tests/install/check-exports build/release
  tests/release/check-abi build/release
}

# The manual's C and C++ examples compile and run.
stage_examples() {
  build_release all
  tests/install/check-examples build/release
}

# The SDL2 viewer builds against an installation, and answers the mouse and keys.
stage_viewer() {
  local sdl
  build_release all
  read -ra sdl < <(pkg-config --cflags sdl2)
  clang-tidy-22 --quiet examples/viewer/viewer.c -- -std=c99 -Iinclude "${sdl[@]/#-I/-isystem}"
  tests/install/check-viewer build/release build/ci/viewer.png
}

# No data race. The vector kernels would take minutes to instrument, and share their source with
# the portable one, so they are linked from the release library and not run.
stage_threads() {
  local objects report program=build/threads/threads_test
  build_release lanelife
  configure threads
  mapfile -t objects < <(ninja -C build/threads -t commands lanelife |
    sed -nE 's/.* -o (src\/\S+|\S+\/portable.cpp.o) -c .*/\1/p')
  ninja --quiet -C build/threads "${objects[@]}"
  g++ -std=c++20 -g1 -fsanitize=thread -I . -I include -I src -I tests tests/threads/*.cpp \
    "${objects[@]/#/build/threads/}" build/release/src/liblanelife.a \
    -lgmock -lgtest_main -lgtest -o "$program"

  # The sanitizer cannot start under the widest address randomisation, where that can be avoided.
  local run=(env TSAN_OPTIONS=halt_on_error=1)
  if setarch -R true 2>/dev/null; then run+=(setarch -R); fi
  "${run[@]}" "$program" --gtest_brief
  report=$("${run[@]}" "$program" --gtest_also_run_disabled_tests --gtest_filter='*Race*' 2>&1) || true
  if [[ $report != *'ThreadSanitizer: data race'* ]]; then
    say "ThreadSanitizer missed a deliberate race"
    return 1
  fi
}
