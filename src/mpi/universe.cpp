#include <algorithm>
#include <cstring>
#include <fstream>
#include <sstream>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include <lanelife/mpi.hpp>

#include "board/bits.hpp"
#include "board/storage.hpp"
#include "io/formats/image.hpp"
#include "io/formats/pbm.hpp"
#include "io/parsed_pattern.hpp"
#include "mpi/band.hpp"
#include "runtime/memory.hpp"
#include "system/files.hpp"

namespace lanelife::mpi {
namespace {

namespace fs = std::filesystem;

// The rows of a P4 file are read and written by the ranks that own them. That is not MPI-IO: Open
// MPI's takes a system-wide semaphore that is named after the file, so a rank that is killed while
// it opens one hangs every later job that opens a file of that name.
using system::SharedFile;

/// Calls visit(offset in the file, buffer, rows) for a few MiB of the band at a time.
void for_each_block(Band& band, std::uint64_t header_bytes, const auto& visit) {
  const BoardView cells = *band.cells();
  const auto row_bytes = static_cast<std::int64_t>(io::pbm_row_bytes(cells.width()));
  const std::int64_t most = std::clamp<std::int64_t>((4 << 20) / row_bytes, 1, cells.height());
  std::vector<char> buffer(most * row_bytes);
  for (std::int64_t y = 0; y < cells.height(); y += most) {
    const std::int64_t rows = std::min(most, cells.height() - y);
    visit(header_bytes + (band.first_row() + y) * row_bytes,
          std::span(buffer).first(rows * row_bytes),
          BoardView(cells.row(y), {cells.width(), rows}, cells.stride()));
  }
}

struct PbmStart {
  io::Pattern pattern;  ///< With no cells.
  std::uint64_t header_bytes;
};

/// Reads the header and checks the file's length. Nothing unless it is a P4 file on disk that fills
/// its bounds exactly.
std::optional<PbmStart> read_pbm_start(const fs::path& path, const io::ReadSettings& options) {
  const io::Interpretation& chosen = options.interpretation;
  if (chosen.input_format().value_or("pbm") != "pbm" || chosen.live_symbols() ||
      chosen.invert().value_or(false) || chosen.cell_pixels().value_or(1) != 1) {
    return std::nullopt;
  }
  std::error_code unreadable;
  if (!fs::is_regular_file(path, unreadable)) return std::nullopt;
  std::ifstream file(path, std::ios::binary);
  const io::ByteSource source = [&](std::span<char> bytes) {
    return static_cast<std::size_t>(file.rdbuf()->sgetn(bytes.data(), std::ssize(bytes)));
  };
  io::Input input(source, path.string(), options.on_warning);
  const std::string_view magic = input.look_ahead(3);
  if (!magic.starts_with("P4") || magic.find_first_of(" \t\r\n#") != 2) return std::nullopt;

  const io::ParsedPattern parsed = io::read_pbm_header(input, options);
  // Only a whole image can be seen to be inverted or enlarged.
  if (!parsed.rule && fs::file_size(path) <= 1 << 20) return std::nullopt;
  const Size size = *parsed.size;
  PbmStart start{io::place(parsed, input, options), input.offset()};
  const Box box = start.pattern.bounds.box();
  if (box != Box::at(parsed.corner.value_or(box.corner()), size)) return std::nullopt;

  const std::uint64_t end = runtime::saturating_sum(
      start.header_bytes, runtime::saturating_product(io::pbm_row_bytes(size.width), size.height));
  if (fs::file_size(path) < end) io::fail_cut_off(input, parsed.where, size);
  file.seekg(static_cast<std::streamoff>(end));
  io::Input rest(source, path.string(), options.on_warning);
  rest.set_binary();
  rest.skip_line_break();
  io::check_pbm_end(rest, parsed.where, size);
  return start;
}

void read_band(const fs::path& path, std::uint64_t header_bytes, Band& band) {
  if (!band.cells()) return;
  SharedFile file(path, SharedFile::Mode::read, "cannot read " + path.string());
  for_each_block(band, header_bytes, [&](std::uint64_t at, std::span<char> bytes, BoardView rows) {
    file.read(at, bytes);
    const std::size_t row_bytes = io::pbm_row_bytes(rows.width());
    for (std::int64_t y = 0; y < rows.height(); ++y) {
      std::memcpy(rows.row(y), &bytes[y * row_bytes], row_bytes);
      io::from_pbm_row(rows.row(y), rows.width());
    }
  });
}

/// Collective. The cells of `pattern` are ignored.
void save_bands(const Ranks& ranks, const fs::path& path, const io::Pattern& pattern, Band& band) {
  std::optional<system::OutputFile> output;
  std::string temporary;
  std::string header;
  ranks.on_root([&] {
    io::Output text([&](std::string_view bytes) { header += bytes; });
    io::write_pbm_header(text, pattern, pattern.bounds.box());
    text.flush();
    temporary = fs::absolute(output.emplace(path).share());
    output->write(header);
  });
  ranks.broadcast(temporary);
  const std::uint64_t header_bytes = ranks.sum(header.size());
  ranks.on_each([&] {
    if (!band.cells()) return;
    SharedFile file(temporary, SharedFile::Mode::write, "cannot write " + path.string());
    std::vector<std::uint64_t> words(band.cells()->stride());
    for_each_block(band, header_bytes,
                   [&](std::uint64_t at, std::span<char> bytes, BoardView rows) {
                     const std::size_t row_bytes = io::pbm_row_bytes(rows.width());
                     for (std::int64_t y = 0; y < rows.height(); ++y) {
                       io::to_pbm_row(rows.row(y), words).copy(&bytes[y * row_bytes], row_bytes);
                     }
                     file.write(at, bytes);
                   });
    file.finish();
  });
  ranks.on_root([&] { output->commit(); });
}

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
  return load(communicator, path, reading, options, {});
}

Universe Universe::load(MPI_Comm communicator, const std::filesystem::path& path,
                        const io::ReadOptions& reading, const Options& options,
                        const io::Interpretation& interpretation) {
  const Ranks ranks(communicator);
  io::Pattern pattern;
  std::uint64_t header_bytes = 0;
  ranks.on_root([&] {
    io::check_options(reading);
    std::optional<PbmStart> start = read_pbm_start(path, {reading, interpretation});
    pattern = start ? std::move(start->pattern) : io::load(path, reading, interpretation);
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
