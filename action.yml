name: lanelife kernel gate
description: Checks a Game of Life plugin cell for cell, and fails if it is slower than at the base commit.

inputs:
  plugin:
    description: The shared library that the build makes, inside the repository.
    required: true
  build:
    description: Shell commands that build it. CMake and the compilers can find lanelife.
    default: cmake -S . -B build -DCMAKE_BUILD_TYPE=Release && cmake --build build
  base:
    description: The commit to time it against. If it is empty, the plugin is only checked.
    default: ${{ github.event.pull_request.base.sha || github.event.before }}
  tolerance:
    description: The extra time that still passes, in per cent.
    default: "5"

runs:
  using: composite
  steps:
    - name: Build lanelife
      shell: bash
      run: '"$GITHUB_ACTION_PATH/tools/action/install" "$RUNNER_TEMP/lanelife"'
    - name: Check and gate the plugin
      shell: bash
      env:
        PLUGIN: ${{ inputs.plugin }}
        BUILD: ${{ inputs.build }}
        BASE: ${{ inputs.base }}
        TOLERANCE: ${{ inputs.tolerance }}
      run: '"$GITHUB_ACTION_PATH/tools/action/gate" "$RUNNER_TEMP/lanelife"'
