#include "engine/policy.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <lanelife/board.hpp>

#include "engine/beyond_edges.hpp"
#include "kernels/kernel.hpp"
#include "runtime/memory.hpp"
#include "system/machine.hpp"

namespace lanelife::engine {
namespace {

// What moving from a board to patches costs, in generations of that board.
constexpr double cost_of_scanning = 8;
constexpr double cost_of_filling_patches = 100;
/// Patches must be this much slower before they are given up, or the layouts would take turns.
constexpr double hysteresis = 1.25;

constexpr std::uint64_t generations_between_reviews = 256;
/// Sampling a board takes about as long as half a million updates, so it waits for many more.
constexpr double updates_between_reviews = 1 << 25;

double cells_in(Size size) {
  return static_cast<double>(size.width) * static_cast<double>(size.height);
}

/// What an update costs in a patch, over what it costs on a board.
double patch_cost(const Outlook& outlook) {
  return outlook.call_length >= kernel::patch_halo ? 2.25 : 4;
}

/// The generations of `words` that take about a twentieth of a second in the strip layout, or
/// `least` if that is more.
std::uint64_t slice_of(std::uint64_t words, std::uint64_t least, Throughput throughput) {
  constexpr std::uint64_t vectors_in_slice = 1 << 24;
  constexpr std::uint64_t overhead_in_vectors = 32;  // Of each generation, however small.
  const std::uint64_t vectors = words / throughput.lanes + overhead_in_vectors;
  return std::max(vectors_in_slice / vectors, least) / (throughput.is_table_rule ? 8 : 1);
}

Tuning measure_machine() {
  return {.name = "machine",
          .mixed_gates = system::is_amd(),
          .updates_per_thread = 8 << 20,
          .brief_words = 1 << 18,
          .block_rows = 32,
          .l2_budget = system::l2_cache_bytes() / 2,
          .strip_generations = std::nullopt,
          .pass_generations = 24,
          .rows_per_generation = 32,
          .slab_bytes = 40 << 20,
          .slab_generations = 256,
          .group_idle_generations = 512};
}

}  // namespace

const LayoutPolicy& machine_policy() {
  // Never destroyed, since a thread may still be stepping while the process exits.
  static const LayoutPolicy* const policy = new LayoutPolicy(measure_machine());
  return *policy;
}

int LayoutPolicy::threads_for(Size size, std::uint64_t generations, int most) const {
  const std::uint64_t updates = runtime::saturating_product(
      runtime::saturating_product(size.width, size.height), generations);
  return static_cast<int>(std::clamp<std::uint64_t>(updates / tuning.updates_per_thread, 1,
                                                    std::min<std::int64_t>(most, size.height)));
}

// Costs are in the time that Life's gates take for one vector. They are fitted to runs with
// Tuning::strip_generations forced each way, on Ice Lake and Zen 5, and lean towards rows so that a
// longer call is never slower.
std::uint64_t LayoutPolicy::least_strip_generations(const Bounds& board, Size in_strips,
                                                    Throughput throughput) const {
  if (tuning.strip_generations) return *tuning.strip_generations;
  const double gates = throughput.is_table_rule ? 10 : 1;
  const auto lanes = static_cast<double>(throughput.lanes);

  const std::size_t words = words_per_row(board.size.width);
  const double vectors_in_row = static_cast<double>(words) < lanes
                                    ? static_cast<double>(std::bit_ceil(words)) / lanes
                                    : std::ceil(static_cast<double>(words) / lanes);
  const double end_columns = ends_meet_other_rows(board.edges) ? 6 : 0;
  const double in_rows =
      static_cast<double>(board.size.height) * (vectors_in_row * (gates + 1.6) + end_columns);

  const auto columns = static_cast<double>(words_per_row(in_strips.width));
  const double rows = 2 * std::ceil(static_cast<double>(in_strips.height) / lanes / 2);
  const double saving = in_rows - ((rows + 1) * (columns + 0.5) * (gates + 0.25) + 25);
  // Only the widest kernel has gates of three inputs, which halve the unit.
  const double conversions = rows * (columns * (in_strips.width % 512 == 0 ? 18 : 20) + 30) *
                             (throughput.lanes == kernel::most_lanes ? 1 : 0.5);
  return saving < in_rows / 16 ? UINT64_MAX : static_cast<std::uint64_t>(conversions / saving) + 1;
}

std::uint64_t LayoutPolicy::row_slice(Size board, Throughput throughput) {
  constexpr std::uint64_t slowness = 4;  // Beside strips.
  const std::uint64_t words = std::max<std::uint64_t>(words_per_row(board.width), throughput.lanes);
  return std::max<std::uint64_t>(slice_of(words * board.height, 0, throughput) / slowness, 1);
}

// Each slice converts the board to strips and back, which costs as much as 5 to 25 generations.
std::uint64_t LayoutPolicy::strip_slice(Size board, Throughput throughput) {
  return slice_of(words_per_row(board.width) * board.height, 512, throughput);
}

// A large soup is quicker to take as a board, and the first review will judge it. A smaller one
// would spend more on the board's margins than patches cost.
bool LayoutPolicy::starts_in_patches(Size size, std::uint64_t population) {
  return cells_in(size) < 1 << 19 || cells_in(size) >= 16 * static_cast<double>(population);
}

bool LayoutPolicy::is_vast(Size board) { return cells_in(board) > 1 << 25; }

bool LayoutPolicy::is_nearly_empty(Size board, std::uint64_t population) {
  return cells_in(board) >= 512 * static_cast<double>(population);
}

LayoutPolicy::Review LayoutPolicy::review_board(const Outlook& outlook, Size board,
                                                const std::function<Activity()>& sample) const {
  const auto future = static_cast<double>(outlook.future);
  if (future < cost_of_scanning || future * cells_in(board) < updates_between_reviews) {
    return {false, outlook.future};
  }
  const Activity activity = sample();
  const double saving = 1 - activity.awake * patch_cost(outlook);
  const double cost = cost_of_scanning + activity.occupied * cost_of_filling_patches;
  // A review ends a slice, and so costs a conversion too. A busy board gets fewer.
  std::uint64_t wait =
      std::max(generations_between_reviews * (activity.awake > 0.9 ? 2 : 1),
               static_cast<std::uint64_t>(4 * updates_between_reviews / cells_in(board)));
  // A world that is stepped in short calls may only be too young for the move to pay.
  if (saving > 0.5) wait = std::min(wait, outlook.future);
  return {future * saving > cost, wait};
}

// New patches are all awake, and need a few passes to fall asleep.
std::uint64_t LayoutPolicy::least_generations_in_patches() const {
  return 6 * std::uint64_t{kernel::patch_halo};
}

bool LayoutPolicy::prefers_board(const Outlook& outlook, std::uint64_t stepped,
                                 double board_cells) const {
  const double updates = cells_in({kernel::patch_width, stepped});
  return updates * patch_cost(outlook) > hysteresis * board_cells;
}

std::uint64_t LayoutPolicy::next_wait(std::uint64_t last_wait, std::uint64_t age) const {
  return std::max(generations_between_reviews,
                  std::min(runtime::saturating_product(last_wait, 2), age));
}

std::uint64_t LayoutPolicy::work_between_glider_searches(std::uint64_t looked_at) const {
  return 8192 + 512 * looked_at;
}

// The test takes a copy, and a large board nearly always holds an oscillator or a glider.
bool LayoutPolicy::tests_whole_board(Size board, std::uint64_t left, std::uint64_t wait) {
  return cells_in(board) <= 1 << 26 && left / 16 >= wait;
}

bool LayoutPolicy::allows_group(std::uint64_t bytes) const {
  return bytes <= std::max<std::uint64_t>(2 * tuning.l2_budget, 512 << 10);
}

// Costs are in the time that a group takes to update one vector. They are fitted to Life on Ice
// Lake.
bool LayoutPolicy::prefers_group(const Bounds& board, std::int64_t lanes, std::size_t boards,
                                 bool have_one_rule, std::uint64_t generations) {
  const auto [width, height] = board.size;
  const auto words = static_cast<std::int64_t>(words_per_row(width));
  const double cells = cells_in(board.size);
  const double packing =
      0.8 * cells_in({words, height}) * 64 * static_cast<double>(lanes) + 2 * cells;
  const double in_group = cells + 2 * static_cast<double>(width + height);

  // For each board, in the row layout. One that is a word wide is stacked if that is quicker.
  const std::int64_t slot = words < lanes
                                ? static_cast<std::int64_t>(std::bit_ceil(words_per_row(width)))
                                : (words + lanes - 1) / lanes * lanes;
  const bool needs_copies = words >= lanes || !are_plain(board.edges);
  const bool is_stacked = words == 1 && !needs_copies && have_one_rule && height % (2 * lanes) != 0;
  const double vectors =
      cells_in({slot, height + (is_stacked ? 4 : 0)}) / static_cast<double>(lanes);
  const bool rotates = board == Bounds{{64, 64}, Edges::torus()};
  double in_rows = vectors * ((rotates ? 1.4 : 2) + 1.2 / static_cast<double>(lanes));
  if (!rotates) in_rows += 2;
  if (!is_stacked) in_rows = std::max(in_rows, 7.0);  // The sweep's latency.
  if (needs_copies) in_rows += 50;
  if (lanes == 1) in_rows /= 2;  // Single words shift as cheaply as they pass a gate.
  if (ends_meet_other_rows(board.edges)) in_rows += 6.5 * static_cast<double>(height);
  const double once = have_one_rule ? vectors / 2 : 1000;  // Loading it, or compiling its rule.

  const auto count = static_cast<double>(generations);
  return packing + count * in_group <= static_cast<double>(boards) * (once + count * in_rows);
}

}  // namespace lanelife::engine
