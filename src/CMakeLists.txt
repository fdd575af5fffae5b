lanelife_add_library(lanelife static
  analysis/batch_settle.cpp
  analysis/cycle_search.cpp
  analysis/history.cpp
  batch/batch.cpp
  batch/group.cpp
  batch/scheduler.cpp
  batch/stack.cpp
  batch/worker.cpp
  board/board.cpp
  board/bytes.cpp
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
  engine/beyond_edges.cpp
  engine/compiled_rule.cpp
  engine/dense_cells.cpp
  engine/dispatch.cpp
  engine/engine.cpp
  engine/patches/patch_map.cpp
  engine/patches/patch_pass.cpp
  engine/patches/sparse_cells.cpp
  engine/policy.cpp
  engine/rows/row_stepper.cpp
  engine/stepper.cpp
  engine/strips/strip_plan.cpp
  engine/strips/strip_stepper.cpp
  engine/strips/strip_tile.cpp
  engine/universe.cpp
  engine/world.cpp
  reference/reference.cpp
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
target_compile_definitions(lanelife PRIVATE LANELIFE_VERSION="${PROJECT_VERSION}"
  $<$<NOT:$<CONFIG:Release,RelWithDebInfo>>:XXH_NO_INLINE_HINTS=1>)

lanelife_unity_build(lanelife)

include(${PROJECT_SOURCE_DIR}/cmake/CoreLibraries.cmake)
