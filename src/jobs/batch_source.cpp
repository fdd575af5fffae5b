#include "jobs/batch_source.hpp"

#include <algorithm>
#include <system_error>

#include "io/stream/gzip.hpp"

namespace lanelife::jobs {

BatchSource::BatchSource(const Source& source) : soup_(source.soup) {
  if (!source.file) return;
  const io::WarningHandler& warn = source.reading.on_warning;
  const std::uint64_t max_memory = source.reading.max_memory;
  const bool standard = *source.file == "-";
  if (standard) {
    file_.emplace(system::InputFile::StandardInput{});
  } else {
    file_.emplace(*source.file);
  }
  const std::string name = standard ? "standard input" : source.file->string();
  input_.emplace([&file = *file_](std::span<char> bytes) { return file.read(bytes); }, name, warn);
  if (io::is_gzip(*input_)) {
    unpacked_.emplace(io::from_gzip(*input_, max_memory), name, warn);
    reader_.emplace(*unpacked_, max_memory);
    return;
  }
  reader_.emplace(*input_, max_memory);

  std::error_code unknown;
  const std::uintmax_t length = std::filesystem::file_size(*source.file, unknown);
  if (!standard && !unknown) reader_->require_length(length);
}

std::optional<ArrayShape> BatchSource::array() const {
  if (!reader_) return std::nullopt;
  return ArrayShape{reader_->count(), reader_->size()};
}

void BatchSource::fill(BatchView boards, std::uint64_t first, int threads) {
  if (reader_) {
    reader_->skip_to(first);
    for (std::size_t i = 0; i < boards.count(); ++i) reader_->read(boards[i]);
    return;
  }
  const auto parts = std::clamp<std::size_t>(boards.count(), 1, threads);
  pool_.run(static_cast<int>(parts), [&](int part) {
    const std::size_t from = boards.count() * part / parts;
    const std::size_t to = boards.count() * (part + 1) / parts;
    fill_soups(boards.slice(from, to - from),
               {.density = soup_.density, .seed = soup_.seed, .index = first + from});
  });
}

}  // namespace lanelife::jobs
