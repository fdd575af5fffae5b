// A file of which several processes, perhaps on several machines, each read or write a part.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

#include "system/files.hpp"

namespace lanelife::system {

class SharedFile {
 public:
  enum class Mode { read, write };

  /// The file must exist. `failure` starts the message of each error.
  SharedFile(const std::filesystem::path& path, Mode mode, std::string failure);

  /// Both transfer all of the bytes, or throw.
  void read(std::uint64_t offset, std::span<char> bytes);
  void write(std::uint64_t offset, std::span<const char> bytes);
  /// Returns once what was written is on disk.
  void finish();

 private:
  std::string failure_;
  Descriptor file_;
};

}  // namespace lanelife::system
