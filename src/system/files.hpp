// Reading a file, and replacing one without ever leaving half of it. Failures are ErrorCode::io.
#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace lanelife::system {

/// Takes UTF-8 on Windows, where a path's own constructor may not. Elsewhere it takes any bytes.
/// path::string() goes the other way.
inline std::filesystem::path path_from(std::string_view text) {
  if constexpr (std::is_same_v<std::filesystem::path::value_type, char>) return text;
  return std::u8string(text.begin(), text.end());
}

/// Throws "cannot <action> <path>: No such file or directory<advice>".
[[noreturn]] void throw_file_error(const char* action, const std::filesystem::path& path,
                                   int cause = errno, const std::string& advice = {});

/// The path, and then each that a symbolic link leads to, as far as the system would follow them.
/// Unlike std::filesystem::canonical, this follows a link to a file that does not exist yet.
std::vector<std::filesystem::path> link_chain(const std::filesystem::path& path);

/// Closes a file descriptor when it goes out of scope.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }

  [[nodiscard]] int get() const { return number_; }
  [[nodiscard]] bool valid() const { return number_ >= 0; }
  /// Takes over `number`, and says whether the previous descriptor closed cleanly.
  bool reset(int number = -1);

 private:
  int number_ = -1;
};

class InputFile {
 public:
  struct StandardInput {};

  explicit InputFile(std::filesystem::path path);
  explicit InputFile(StandardInput /*tag*/);

  /// Returns how many bytes it read, which is 0 only at the end.
  std::size_t read(std::span<char> bytes);

 private:
  std::filesystem::path path_;
  Descriptor file_;
};

/// Writes beside the path, and renames on commit(). Until then the path is untouched. Where the
/// system allows it the new file has no name until then, so a kill leaves nothing behind.
///
/// A symbolic link is followed, and the file that is replaced passes on its permissions. A pipe or
/// a device cannot be replaced, so it is written directly. So is a file that the shell opened, from
/// where its descriptor stands: /dev/stdout, /dev/fd/N, or any path to the file that standard
/// output or error goes to. Windows has only the first of those names, and there a new file takes
/// its permissions from its folder.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  ~OutputFile();

  /// Throws if the constructor would.
  static void check(const std::filesystem::path& path);

  void write(std::string_view bytes);
  /// Names the unfinished file, so that other processes can write parts of it. A kill then leaves
  /// it behind. Throws if the file is written directly.
  const std::filesystem::path& share();
  void commit();

 private:
  void create_temporary(unsigned permissions);
  /// Unless it has a name, tries names until `create` succeeds or fails with other than EEXIST.
  void name_temporary(const std::function<bool(const std::filesystem::path&)>& create);

  std::filesystem::path path_;       // As the caller spelled it.
  std::filesystem::path target_;     // With links followed. Empty if it is written directly.
  std::filesystem::path temporary_;  // Empty while there is no name to rename or remove.
  Descriptor file_;
};

/// A file of which several processes, perhaps on several machines, each read or write a part. It
/// is for MPI, and so not on Windows.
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
