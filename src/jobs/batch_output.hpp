// The files of a batch. Each is its header and then its chunks, in order.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "io/stream/output.hpp"
#include "jobs/batch_runner.hpp"
#include "system/files.hpp"

namespace lanelife::jobs {

struct BatchOutputs {
  std::optional<std::filesystem::path> csv;  ///< A row for each result.
  /// The shape is (boards, rules, 2, height, width), without the second axis for a single rule and
  /// without the third unless `pairs`. The job must keep its ends.
  std::optional<std::filesystem::path> npy;
  bool pairs = false;
};

/// A .npy file is read as Life on a torus. This says so if the job has other rules, and no CSV to
/// record them.
std::optional<std::string> loss_warning(const BatchOutputs& outputs, const BatchJob& job);

/// Writes chunks to whichever files were asked for, and keeps their totals.
class BatchWriter {
 public:
  BatchWriter(const BatchOutputs& outputs, const BatchJob& job);

  void add(const BatchChunk& chunk);
  /// Only this replaces what is at the paths, and it first writes both files out.
  void commit();

  [[nodiscard]] const BatchTotals& totals() const { return totals_; }

 private:
  struct BufferedFile {
    explicit BufferedFile(const std::filesystem::path& path)
        : file(path), buffer([this](std::string_view bytes) { file.write(bytes); }) {}

    system::OutputFile file;
    io::Output buffer;
  };

  const BatchJob& job_;
  bool pairs_;
  std::optional<BufferedFile> csv_;
  std::optional<BufferedFile> npy_;
  BatchTotals totals_;
};

/// Computes and adds every chunk in turn. `on_progress` hears how many of the job's results are
/// done. If it gives up, this returns false.
bool run_batch(BatchRunner& runner, BatchWriter& writer,
               const BatchRunner::OnProgress& on_progress);

}  // namespace lanelife::jobs
