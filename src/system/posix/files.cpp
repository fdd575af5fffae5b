#include "system/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <optional>
#include <system_error>
#include <utility>

#include "system/error.hpp"

namespace lanelife::system {
namespace {

namespace fs = std::filesystem;
using Status = struct stat;

template <class Call>
auto retry_if_interrupted(Call call) {
  auto result = call();
  while (result < 0 && errno == EINTR) result = call();
  return result;
}

int open_file(const fs::path& path, int flags, unsigned permissions = 0) {
  return retry_if_interrupted([&] { return ::open(path.c_str(), flags | O_CLOEXEC, permissions); });
}

/// What is at `path` now, if anything. Throws unless it may be overwritten.
std::optional<Status> writable_status(const fs::path& path) {
  Status status{};
  if (::stat(path.c_str(), &status) != 0) {
    if (errno == ENOENT) return std::nullopt;
    throw_file_error("write", path);
  }
  if (S_ISDIR(status.st_mode)) throw_file_error("write", path, EISDIR);
  // A rename would replace a read-only file without complaint.
  if (::faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0) throw_file_error("write", path);
  return status;
}

/// N, if the path is or links to /dev/fd/N or /proc/PID/fd/N, as /dev/stdout does.
std::optional<int> descriptor_named_by(const fs::path& path) {
  for (const fs::path& link : link_chain(path)) {
    std::error_code missing;
    const std::string folder = fs::canonical(link.parent_path() / ".", missing).string();
    if (folder != "/dev/fd" && !(folder.starts_with("/proc/") && folder.ends_with("/fd"))) continue;
    const std::string name = link.filename().string();
    int number = -1;
    std::from_chars(name.data(), name.data() + name.size(), number);
    return number;
  }
  return std::nullopt;
}

/// The descriptor of ours that already writes to the file or socket at `path`: the one that the
/// path names, or else standard output or error.
std::optional<int> open_descriptor(const fs::path& path) {
  Status file{};
  if (::stat(path.c_str(), &file) != 0) return std::nullopt;
  // Pipes and terminals are opened anew, so that they block whatever flags the descriptor has.
  if (!S_ISREG(file.st_mode) && !S_ISSOCK(file.st_mode)) return std::nullopt;
  const int named = descriptor_named_by(path).value_or(-1);
  for (const int number : {named, STDOUT_FILENO, STDERR_FILENO}) {
    Status open{};
    if (::fstat(number, &open) != 0) continue;
    if (open.st_dev != file.st_dev || open.st_ino != file.st_ino) continue;
    if ((::fcntl(number, F_GETFL) & O_ACCMODE) != O_RDONLY) return number;
    if (number == named) throw_file_error("write", path, EBADF);
  }
  return std::nullopt;
}

bool can_be_replaced(const fs::path& path, const std::optional<Status>& status) {
  return !status || (S_ISREG(status->st_mode) && !descriptor_named_by(path));
}

/// Returns 0 once the bytes would outlast a power cut.
int flush_to_disk(const Descriptor& file) {
  // On macOS, fsync leaves them in the drive's cache. Not every file system has the stronger call.
#ifdef F_FULLFSYNC
  if (::fcntl(file.get(), F_FULLFSYNC) == 0) return 0;
#endif
  return retry_if_interrupted([&] { return ::fsync(file.get()); });
}

/// Returns false if the old file has an access control list that could not be copied. On Linux the
/// group's bits of such a file are the list's mask, and would give the group too much without it.
bool copy_access_list([[maybe_unused]] const fs::path& old,
                      [[maybe_unused]] const Descriptor& file) {
#ifdef __linux__
  constexpr const char* name = "system.posix_acl_access";
  std::string list(65'536, '\0');  // The most that an attribute holds.
  const auto bytes = ::getxattr(old.c_str(), name, list.data(), list.size());
  if (bytes > 0)
    return ::fsetxattr(file.get(), name, list.data(), static_cast<std::size_t>(bytes), 0) == 0;
  ::fremovexattr(file.get(), name);  // The folder may have given it one.
#endif
  return true;
}

/// The only way to give a name to a nameless file without privileges.
std::string link_in_proc(const Descriptor& file) {
  return "/proc/self/fd/" + std::to_string(file.get());
}

template <class Byte>
void transfer(auto call, const Descriptor& file, std::uint64_t offset, std::span<Byte> bytes,
              const std::string& failure) {
  while (!bytes.empty()) {
    const auto count = retry_if_interrupted(
        [&] { return call(file.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset)); });
    if (count < 0) throw_io_error(failure);
    if (count == 0) throw Error(ErrorCode::io, failure + ": the file stops short");
    offset += count;
    bytes = bytes.subspan(count);
  }
}

}  // namespace

bool Descriptor::reset(int number) {
  const int previous = std::exchange(number_, number);
  return previous < 0 || ::close(previous) == 0;
}

InputFile::InputFile(fs::path path) : path_(std::move(path)), file_(open_file(path_, O_RDONLY)) {
  if (!file_.valid()) throw_file_error("read", path_);
}

InputFile::InputFile(StandardInput /*tag*/)
    : path_("standard input"), file_(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)) {
  if (!file_.valid()) throw_file_error("read", path_);
}

std::size_t InputFile::read(std::span<char> bytes) {
  const auto count =
      retry_if_interrupted([&] { return ::read(file_.get(), bytes.data(), bytes.size()); });
  if (count < 0) throw_file_error("read", path_);
  return static_cast<std::size_t>(count);
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  if (const std::optional<int> open = open_descriptor(path_)) {
    // A duplicate shares the offset, so this output and the descriptor's own come in order.
    file_.reset(::fcntl(*open, F_DUPFD_CLOEXEC, 0));
    if (!file_.valid()) throw_file_error("write", path_);
    return;
  }
  const std::optional<Status> old = writable_status(path_);
  if (!can_be_replaced(path_, old)) {
    file_.reset(open_file(path_, O_WRONLY | (old && S_ISREG(old->st_mode) ? O_APPEND : 0)));
    if (!file_.valid()) throw_file_error("write", path_);
    return;
  }
  target_ = link_chain(path_).back();
  create_temporary(old ? 0600 : 0666);
  if (old) {
    // Only root may give a file away, and some file systems have no owners or modes, so these may
    // fail. The old group's rights must not then pass to another group.
    const bool same_group = ::fchown(file_.get(), old->st_uid, old->st_gid) == 0 ||
                            ::fchown(file_.get(), static_cast<uid_t>(-1), old->st_gid) == 0;
    ::fchmod(file_.get(),
             old->st_mode & (same_group && copy_access_list(target_, file_) ? 0777 : 0707));
  }
}

void OutputFile::check(const fs::path& path) {
  // Opening a pipe would wait for its reader, and closing it would end that reader's input.
  if (open_descriptor(path) || can_be_replaced(path, writable_status(path))) {
    const OutputFile trial(path);
  }
}

void OutputFile::create_temporary(unsigned permissions) {
#ifdef O_TMPFILE
  file_.reset(open_file(target_.parent_path() / ".", O_WRONLY | O_TMPFILE, permissions));
  if (file_.valid() && ::access(link_in_proc(file_).c_str(), F_OK) == 0) return;
#endif
  name_temporary([&](const fs::path& name) {
    const int opened = open_file(name, O_WRONLY | O_CREAT | O_EXCL, permissions);
    if (opened >= 0) file_.reset(opened);
    return opened >= 0;
  });
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const auto count =
        retry_if_interrupted([&] { return ::write(file_.get(), bytes.data(), bytes.size()); });
    if (count < 0) throw_file_error("write", path_);
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

const fs::path& OutputFile::share() {
  if (target_.empty()) throw_file_error("write", path_, ESPIPE);
  const std::string link = link_in_proc(file_);
  name_temporary([&](const fs::path& name) {
    return ::linkat(AT_FDCWD, link.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
  });
  return temporary_;
}

void OutputFile::commit() {
  const bool replacing = !target_.empty();
  if (replacing) {
    if (flush_to_disk(file_) != 0) throw_file_error("write", path_);
    // A link cannot replace a file, so a nameless one needs a name for the instant until the
    // rename.
    share();
  }
  if (!file_.reset()) throw_file_error("write", path_);
  if (!replacing) return;

  // The new file is whole from here on, so it is worth keeping even if the rename fails.
  const fs::path complete = std::exchange(temporary_, {});
  if (::rename(complete.c_str(), target_.c_str()) != 0) {
    const int cause = errno;
    throw_file_error("replace", path_, cause, "; the new file is " + complete.string());
  }
  // This makes the rename outlast a power cut, on the file systems that allow it.
  const Descriptor folder(open_file(target_.parent_path() / ".", O_RDONLY | O_DIRECTORY));
  if (folder.valid()) ::fsync(folder.get());
}

SharedFile::SharedFile(const std::filesystem::path& path, Mode mode, std::string failure)
    : failure_(std::move(failure)),
      file_(open_file(path, mode == Mode::read ? O_RDONLY : O_WRONLY)) {
  if (!file_.valid()) throw_io_error(failure_);
}

void SharedFile::read(std::uint64_t offset, std::span<char> bytes) {
  transfer(::pread, file_, offset, bytes, failure_);
}

void SharedFile::write(std::uint64_t offset, std::span<const char> bytes) {
  // Without a lock on the range, an NFS client may write back whole pages, and so overwrite the
  // next process's part. Some parallel file systems have no locks and need none, so this may fail.
  struct flock range {};
  range.l_type = F_WRLCK;
  range.l_start = static_cast<off_t>(offset);
  range.l_len = std::ssize(bytes);
  ::fcntl(file_.get(), F_SETLK, &range);
  transfer(::pwrite, file_, offset, bytes, failure_);
}

void SharedFile::finish() {
  if (flush_to_disk(file_) != 0) throw_io_error(failure_);
  if (!file_.reset()) throw_io_error(failure_);
}

}  // namespace lanelife::system
