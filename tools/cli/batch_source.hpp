// Where the boards of a batch start: soups, or an array in a file.
#pragma once

#include <cstdint>
#include <optional>

#include <lanelife/batch.hpp>

#include "io/formats/npy.hpp"
#include "runtime/thread_pool.hpp"
#include "system/files.hpp"
#include "tools/cli/batch_job.hpp"

namespace lanelife::cli {

class BatchSource {
 public:
  /// Opens the file, if there is one, and reads its header.
  explicit BatchSource(const WorldArguments& arguments);

  /// Absent for soups.
  [[nodiscard]] std::optional<ArrayShape> array() const;

  /// The boards from the index `first`. A file is read forward only.
  void fill(BatchView boards, std::uint64_t first, int threads);

 private:
  SoupOptions soup_;
  runtime::ThreadPool pool_;  // A soup can cost as much as its steps.
  std::optional<system::InputFile> file_;
  std::optional<io::Input> input_;
  std::optional<io::Input> unpacked_;  // If the file is gzipped.
  std::optional<io::NpyReader> reader_;
};

}  // namespace lanelife::cli
