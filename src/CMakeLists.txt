lanelife_add_library(lanelife static
  analysis/batch_settle.cpp
  analysis/cycle_search.cpp
  analysis/history.cpp
  analysis/objects/apgcode.cpp
  analysis/objects/ash.cpp
  analysis/objects/catalogue.cpp
  analysis/objects/census.cpp
  analysis/objects/clusters.cpp
  analysis/objects/identify.cpp
  analysis/objects/names.cpp
  analysis/objects/orbit.cpp
  analysis/objects/plane.cpp
  analysis/objects/separation.cpp
  analysis/objects/settling.cpp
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
  board/window.cpp
  capi/about.cpp
  capi/boundary.cpp
  capi/cells.cpp
  capi/engine.cpp
  capi/identify.cpp
  capi/universe.cpp
  engine/beyond_edges.cpp
  engine/compiled_rule.cpp
  engine/dense_cells.cpp
  engine/dispatch.cpp
  engine/engine.cpp
  engine/patches/glider_search.cpp
  engine/patches/gliders.cpp
  engine/patches/patch_map.cpp
  engine/patches/patch_pass.cpp
  engine/patches/sparse_cells.cpp
  engine/patches/sparse_reading.cpp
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
  system/memory.cpp
  version.cpp
  $<TARGET_OBJECTS:lanelife_kernels>)
lanelife_family_sources(lanelife src/system machine.cpp pages.cpp)
target_link_libraries(lanelife PRIVATE Threads::Threads
  $<BUILD_INTERFACE:lanelife_xxhash> $<BUILD_INTERFACE:lanelife_random123>)
# Under -Og, GCC cannot do the inlining that xxHash 0.8.1 demands.
target_compile_definitions(lanelife PRIVATE LANELIFE_VERSION="${PROJECT_VERSION}"
  $<$<NOT:$<CONFIG:Release,RelWithDebInfo>>:XXH_NO_INLINE_HINTS=1>)

# The C functions are an object of their own, so that lanelife::files can take the core's private
# parts from the static library and still call the C functions of the shared one.
lanelife_unity_build(lanelife)
set_target_properties(lanelife PROPERTIES UNITY_BUILD_MODE GROUP)
get_target_property(core_sources lanelife SOURCES)
list(FILTER core_sources INCLUDE REGEX "[.]cpp$")
set_source_files_properties(${core_sources} PROPERTIES UNITY_GROUP core)
set_source_files_properties(capi/about.cpp capi/cells.cpp capi/engine.cpp capi/identify.cpp
  capi/universe.cpp PROPERTIES UNITY_GROUP c_functions)

include(${PROJECT_SOURCE_DIR}/cmake/CoreLibraries.cmake)
