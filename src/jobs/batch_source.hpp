// Where the boards of a batch start: soups, or an array in a file.
#pragma once

#include <cstdint>
#include <optional>

#include <lanelife/batch.hpp>

#include "io/formats/npy.hpp"
#include "jobs/source.hpp"
#include "runtime/thread_pool.hpp"
#include "system/files.hpp"

namespace lanelife::jobs {

/// The boards in a file.
struct ArrayShape {
  std::uint64_t count = 0;
  Size size;
};

class BatchSource {
 public:
  /// Opens the file, if there is one, and reads its header.
  explicit BatchSource(const Source& source);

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

}  // namespace lanelife::jobs
