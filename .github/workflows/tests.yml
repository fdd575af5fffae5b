name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: tools/test

  action:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: ./
        with:
          build: cc -O2 -shared -fPIC examples/plugin/life_plugin.c -o life_plugin.so
          plugin: life_plugin.so

  macos:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v4
      - name: Install the libraries
        run: >-
          brew install ninja xsimd xxhash libpng giflib libsodium cli11 fmt nlohmann-json utf8cpp
          pugixml googletest google-benchmark
      - run: cmake --preset release && cmake --build --preset release
      - run: ctest --preset release --parallel 3
      - run: build/release/bin/lanelife check

  windows:
    runs-on: windows-2022
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - run: git config --global core.autocrlf false
        shell: bash
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          pacboy: >-
            gcc:p cmake:p ninja:p xxhash:p zlib:p libpng:p giflib:p libsodium:p cli11:p fmt:p
            nlohmann-json:p pugixml:p gtest:p benchmark:p
      - run: cmake --preset release && cmake --build --preset release
      - run: ctest --preset release --parallel 4
      - run: build/release/bin/lanelife check
