#include "system/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

#include <lanelife/error.hpp>

namespace lanelife::system {
namespace {

namespace fs = std::filesystem;
using Status = struct stat;

[[noreturn]] void fail(const char* action, const fs::path& path, int cause = errno,
                       const std::string& advice = {}) {
  throw Error(ErrorCode::io, std::string("cannot ") + action + " " + path.string() + ": " +
                                 std::generic_category().message(cause) + advice);
}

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
    fail("write", path);
  }
  if (S_ISDIR(status.st_mode)) fail("write", path, EISDIR);
  // A rename would replace a read-only file without complaint.
  if (::faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0) fail("write", path);
  return status;
}

bool can_be_replaced(const std::optional<Status>& status) {
  return !status || S_ISREG(status->st_mode);
}

/// Unlike fs::canonical, this follows a link to a file that does not exist yet.
fs::path follow_links(fs::path path) {
  constexpr int most_links = 40;
  for (int links = 0; links < most_links; ++links) {
    std::error_code not_a_link;
    const fs::path next = fs::read_symlink(path, not_a_link);
    if (not_a_link) return path;
    path = path.parent_path() / next;
  }
  fail("write", path, ELOOP);
}

/// The only way to give a name to a nameless file without privileges.
std::string link_in_proc(const Descriptor& file) {
  return "/proc/self/fd/" + std::to_string(file.get());
}

}  // namespace

bool Descriptor::reset(int number) {
  const int previous = std::exchange(number_, number);
  return previous < 0 || ::close(previous) == 0;
}

InputFile::InputFile(fs::path path) : path_(std::move(path)), file_(open_file(path_, O_RDONLY)) {
  if (!file_.valid()) fail("read", path_);
}

InputFile::InputFile(StandardInput /*tag*/)
    : path_("standard input"), file_(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)) {
  if (!file_.valid()) fail("read", path_);
}

std::size_t InputFile::read(std::span<char> bytes) {
  const auto count =
      retry_if_interrupted([&] { return ::read(file_.get(), bytes.data(), bytes.size()); });
  if (count < 0) fail("read", path_);
  return static_cast<std::size_t>(count);
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  const std::optional<Status> old = writable_status(path_);
  if (!can_be_replaced(old)) {
    file_.reset(open_file(path_, O_WRONLY));
    if (!file_.valid()) fail("write", path_);
    return;
  }
  target_ = follow_links(path_);
  create_temporary(old ? 0600 : 0666);
  if (old) {
    // Only root may give a file away, and some file systems have no owners or modes, so these may
    // fail. The old group's rights must not then pass to another group.
    const bool same_group = ::fchown(file_.get(), old->st_uid, old->st_gid) == 0 ||
                            ::fchown(file_.get(), static_cast<uid_t>(-1), old->st_gid) == 0;
    ::fchmod(file_.get(), old->st_mode & (same_group ? 0777 : 0707));
  }
}

OutputFile::~OutputFile() {
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

void OutputFile::check(const fs::path& path) {
  // Opening a pipe would wait for its reader, and closing it would end that reader's input.
  if (can_be_replaced(writable_status(path))) {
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

void OutputFile::name_temporary(const std::function<bool(const fs::path&)>& create) {
  const std::string prefix = ".lanelife-" + std::to_string(::getpid()) + "-";
  for (int attempt = 0; temporary_.empty(); ++attempt) {
    const fs::path name = target_.parent_path() / (prefix + std::to_string(attempt) + ".tmp");
    if (create(name)) {
      temporary_ = name;
    } else if (errno != EEXIST) {
      fail("write", path_);
    }
  }
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const auto count =
        retry_if_interrupted([&] { return ::write(file_.get(), bytes.data(), bytes.size()); });
    if (count < 0) fail("write", path_);
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

const fs::path& OutputFile::share() {
  if (target_.empty()) fail("write", path_, ESPIPE);
  const std::string link = link_in_proc(file_);
  name_temporary([&](const fs::path& name) {
    return ::linkat(AT_FDCWD, link.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
  });
  return temporary_;
}

void OutputFile::commit() {
  const bool replacing = !target_.empty();
  if (replacing) {
    if (retry_if_interrupted([&] { return ::fsync(file_.get()); }) != 0) fail("write", path_);
    // A link cannot replace a file, so a nameless one needs a name for the instant until the
    // rename.
    share();
  }
  if (!file_.reset()) fail("write", path_);
  if (!replacing) return;

  // The new file is whole from here on, so it is worth keeping even if the rename fails.
  const fs::path complete = std::exchange(temporary_, {});
  if (::rename(complete.c_str(), target_.c_str()) != 0) {
    const int cause = errno;
    fail("replace", path_, cause, "; the new file is " + complete.string());
  }
  // This makes the rename outlast a power cut, on the file systems that allow it.
  const Descriptor folder(open_file(target_.parent_path() / ".", O_RDONLY | O_DIRECTORY));
  if (folder.valid()) ::fsync(folder.get());
}

}  // namespace lanelife::system
