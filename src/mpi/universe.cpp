#include <algorithm>
#include <sstream>
#include <utility>

#include <lanelife/mpi.hpp>

#include "board/bits.hpp"
#include "board/storage.hpp"
#include "io/parsed_pattern.hpp"
#include "mpi/band.hpp"
#include "mpi/pbm_file.hpp"

namespace lanelife::mpi {
namespace {

/// Sets the cells that fall on `rows`, whose top left cell is at `corner`.
void copy_to_rows(const CellSet& cells, BoardView rows, Point corner) {
  cells.for_each_run([&](Point start, std::int64_t length) {
    const Point at = start - corner;
    if (at.y < 0 || at.y >= rows.height()) return;
    for (std::int64_t x = at.x; x < at.x + length; ++x) bits::set(rows.row(at.y), x, true);
  });
}

void broadcast(const Ranks& ranks, io::Pattern& pattern, std::uint64_t max_memory) {
  std::string text;
  ranks.on_root([&] {
    std::ostringstream rle;
    io::write(rle, pattern, io::Format::rle);
    text = std::move(rle).str();
  });
  ranks.broadcast(text);
  ranks.on_each([&] {
    if (ranks.is_root()) return;
    std::istringstream rle(std::move(text));
    pattern = io::read(rle, "the pattern from rank 0", {.max_memory = max_memory});
  });
}

}  // namespace

struct Universe::State {
  explicit State(MPI_Comm communicator) : ranks(communicator) {}

  [[nodiscard]] Point corner() const {
    return about.bounds.box().corner() + Point{0, band->first_row()};
  }

  Ranks ranks;
  io::Pattern about;  // All but the cells.
  std::optional<Band> band;
};

Universe::Universe(MPI_Comm communicator, const io::Pattern& pattern, const Options& options)
    : state_(std::make_unique<State>(communicator)) {
  state_->ranks.on_each([&] {
    state_->about = {.rule = pattern.rule,
                     .bounds = pattern.bounds,
                     .generation = pattern.generation,
                     .name = pattern.name,
                     .author = pattern.author,
                     .comments = pattern.comments};
    Options granted = options;
    if (!state_->ranks.allows_threads() && options.threads >= 0) granted.threads = 1;
    state_->band.emplace(state_->ranks, pattern.rule, pattern.bounds, granted);
    io::require_inside(pattern.cells, pattern.bounds);
    if (const auto rows = band()) copy_to_rows(pattern.cells, *rows, state_->corner());
  });
}

Universe Universe::load(MPI_Comm communicator, const std::filesystem::path& path,
                        const io::ReadOptions& reading, const Options& options) {
  const Ranks ranks(communicator);
  io::Pattern pattern;
  std::uint64_t header_bytes = 0;
  ranks.on_root([&] {
    io::check_options(reading);
    std::optional<PbmStart> start = read_pbm_start(path, reading);
    pattern = start ? std::move(start->pattern) : io::load(path, reading);
    if (start) header_bytes = start->header_bytes;
  });
  broadcast(ranks, pattern, reading.max_memory);
  header_bytes = ranks.sum(header_bytes);
  Universe universe(communicator, pattern, options);
  if (header_bytes > 0)
    ranks.on_each([&] { read_band(path, header_bytes, *universe.state_->band); });
  return universe;
}

Universe::Universe(Universe&& other) noexcept = default;
Universe& Universe::operator=(Universe&& other) noexcept = default;
Universe::~Universe() = default;

void Universe::save(const std::filesystem::path& path) const {
  save_bands(state_->ranks, path, state_->about, *state_->band);
}

void Universe::fill_soup(const SoupOptions& options) {
  state_->ranks.on_each([&] {
    if (const auto rows = band()) fill_soup_rows(*rows, first_row(), options);
  });
}

std::uint64_t Universe::step(std::uint64_t generations, const StepOptions& options) {
  const Ranks& ranks = state_->ranks;
  if (generations > UINT64_MAX - generation()) {
    throw AgreedError(ErrorCode::invalid_argument, "the generation would pass 2^64 - 1");
  }
  std::uint64_t done = 0;
  for (bool going = true; going && done < generations;) {
    // Equal passes, since a short last one would not pay for its conversions.
    const std::uint64_t left = generations - done;
    const std::uint64_t pass = left / ((left - 1) / state_->band->halo_rows() + 1);
    ranks.on_each([&] { state_->band->pass(static_cast<std::int64_t>(pass)); });
    done += pass;
    state_->about.generation += pass;
    ranks.on_each([&] { going = !options.on_progress || options.on_progress(done); });
    going = !ranks.any(!going);
  }
  return done;
}

std::uint64_t Universe::population() const {
  const std::optional<BoardView> rows = state_->band->cells();
  return state_->ranks.sum(rows ? lanelife::population(*rows) : 0);
}

std::optional<Box> Universe::bounding_box() const {
  const std::optional<BoardView> rows = state_->band->cells();
  const std::optional<Box> live = rows ? lanelife::bounding_box(*rows) : std::nullopt;
  const Box own = live ? Box::at(live->corner() + state_->corner(), live->size())
                       : Box{max_coordinate, max_coordinate, -max_coordinate, -max_coordinate};
  const Ranks& ranks = state_->ranks;
  const Box all{ranks.least(own.left), ranks.least(own.top), ranks.most(own.right),
                ranks.most(own.bottom)};
  return all.left <= all.right ? std::optional(all) : std::nullopt;
}

std::optional<BoardView> Universe::band() { return state_->band->cells(); }
std::int64_t Universe::first_row() const { return state_->band->first_row(); }
std::uint64_t Universe::generation() const { return state_->about.generation; }
const Rule& Universe::rule() const { return state_->about.rule; }
const Bounds& Universe::bounds() const { return state_->about.bounds; }
std::string_view Universe::kernel() const { return state_->band->engine().kernel(); }
int Universe::threads() const { return state_->band->engine().threads(); }

}  // namespace lanelife::mpi
