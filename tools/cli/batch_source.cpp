#include "tools/cli/batch_source.hpp"

#include <algorithm>
#include <system_error>

#include "io/stream/gzip.hpp"
#include "tools/common/console.hpp"

namespace lanelife::cli {

BatchSource::BatchSource(const WorldArguments& arguments)
    : soup_{.density = arguments.density.value_or(0), .seed = arguments.seed.value_or(0)} {
  if (!arguments.input) return;
  const bool standard = *arguments.input == "-";
  if (standard) {
    file_.emplace(system::InputFile::StandardInput{});
  } else {
    file_.emplace(*arguments.input);
  }
  const std::string name = standard ? "standard input" : arguments.input->string();
  input_.emplace([&file = *file_](std::span<char> bytes) { return file.read(bytes); }, name, warn);
  if (io::is_gzip(*input_)) {
    unpacked_.emplace(io::from_gzip(*input_, arguments.max_memory), name, warn);
    reader_.emplace(*unpacked_, arguments.max_memory);
    return;
  }
  reader_.emplace(*input_, arguments.max_memory);

  std::error_code unknown;
  const std::uintmax_t length = std::filesystem::file_size(*arguments.input, unknown);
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

}  // namespace lanelife::cli
