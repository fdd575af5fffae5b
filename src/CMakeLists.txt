lanelife_add_library(lanelife static
  analysis/batch_settle.cpp
  analysis/cycle_search.cpp
  analysis/history.cpp
  analysis/settle.cpp
  analysis/walker.cpp
  batch/batch.cpp
  batch/group.cpp
  batch/scheduler.cpp
  batch/worker.cpp
  board/board.cpp
  board/cell_set.cpp
  board/edit.cpp
  board/geometry.cpp
  board/measure.cpp
  board/patterns.cpp
  board/soup.cpp
  board/transform.cpp
  capi/about.cpp
  capi/boundary.cpp
  capi/cells.cpp
  capi/engine.cpp
  engine/bytes.cpp
  engine/circuit.cpp
  engine/dense_cells.cpp
  engine/dense_step.cpp
  engine/dispatch.cpp
  engine/engine.cpp
  engine/patches/patch_group.cpp
  engine/patches/patch_map.cpp
  engine/patches/sparse_cells.cpp
  engine/patches/survey.cpp
  engine/rows/halo.cpp
  engine/rows/row_stepper.cpp
  engine/strips/strip_plan.cpp
  engine/strips/strip_stepper.cpp
  engine/strips/strip_tile.cpp
  engine/tuning.cpp
  engine/universe.cpp
  engine/workshop.cpp
  engine/world.cpp
  reference/grid.cpp
  reference/rotate.cpp
  reference/scalar.cpp
  reference/table.cpp
  rule/bounds.cpp
  rule/edges.cpp
  rule/lists.cpp
  rule/map.cpp
  rule/rule.cpp
  runtime/memory.cpp
  runtime/thread_pool.cpp
  system/error.cpp
  system/machine.cpp
  system/memory.cpp
  version.cpp
  $<TARGET_OBJECTS:lanelife_kernels>)
target_link_libraries(lanelife PRIVATE Threads::Threads
  $<BUILD_INTERFACE:lanelife_xxhash> $<BUILD_INTERFACE:lanelife_random123>)
# Under -Og, GCC cannot do the inlining that xxHash 0.8.1 demands.
set_source_files_properties(analysis/walker.cpp board/measure.cpp engine/patches/patch_map.cpp PROPERTIES
  COMPILE_DEFINITIONS $<$<NOT:$<CONFIG:Release,RelWithDebInfo>>:XXH_NO_INLINE_HINTS=1>)
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS LANELIFE_VERSION="${PROJECT_VERSION}")

include(${PROJECT_SOURCE_DIR}/cmake/CoreLibraries.cmake)
