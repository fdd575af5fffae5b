#pragma once

#include <filesystem>
#include <optional>

#include "system/files.hpp"
#include "tools/cli/batch_output.hpp"

namespace lanelife::cli {

/// Replaces what is at its path only on commit().
class BufferedFile {
 public:
  explicit BufferedFile(const std::filesystem::path& path)
      : file_(path), output_([this](std::string_view bytes) { file_.write(bytes); }) {}

  io::Output& output() { return output_; }
  void commit() { file_.commit(); }

 private:
  system::OutputFile file_;
  io::Output output_;
};

/// Whichever files were asked for.
class BatchFiles {
 public:
  BatchFiles(const BatchArguments& arguments, const BatchJob& job)
      : job_(job), pairs_(arguments.pairs) {
    if (arguments.csv) write_csv_header(csv_.emplace(*arguments.csv).output(), job);
    if (arguments.npy) write_npy_header(npy_.emplace(*arguments.npy).output(), job, pairs_);
  }

  void write(const BatchChunk& chunk) {
    if (csv_) write_csv_chunk(csv_->output(), job_, chunk);
    if (npy_) write_npy_chunk(npy_->output(), job_, pairs_, chunk);
  }

  /// Both are written out before either replaces anything.
  void commit() {
    if (csv_) csv_->output().flush();
    if (npy_) npy_->output().flush();
    if (csv_) csv_->commit();
    if (npy_) npy_->commit();
  }

 private:
  const BatchJob& job_;
  bool pairs_;
  std::optional<BufferedFile> csv_;
  std::optional<BufferedFile> npy_;
};

}  // namespace lanelife::cli
