#include "mpi/pbm_file.hpp"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <string>
#include <system_error>
#include <vector>

#include "io/formats/image.hpp"
#include "io/formats/pbm.hpp"
#include "runtime/memory.hpp"
#include "system/shared_file.hpp"

namespace lanelife::mpi {
namespace {

namespace fs = std::filesystem;

// Not MPI-IO: Open MPI's takes a system-wide semaphore that is named after the file, so a rank that
// is killed while it opens one hangs every later job that opens a file of that name.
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

void write_band(SharedFile& file, std::uint64_t header_bytes, Band& band) {
  std::vector<std::uint64_t> words(band.cells()->stride());
  for_each_block(band, header_bytes, [&](std::uint64_t at, std::span<char> bytes, BoardView rows) {
    const std::size_t row_bytes = io::pbm_row_bytes(rows.width());
    for (std::int64_t y = 0; y < rows.height(); ++y) {
      io::to_pbm_row(rows.row(y), words).copy(&bytes[y * row_bytes], row_bytes);
    }
    file.write(at, bytes);
  });
  file.finish();
}

}  // namespace

std::optional<PbmStart> read_pbm_start(const fs::path& path, const io::ReadOptions& options) {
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
    write_band(file, header_bytes, band);
  });
  ranks.on_root([&] { output->commit(); });
}

}  // namespace lanelife::mpi
