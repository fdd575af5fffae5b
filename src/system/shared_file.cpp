#include "system/shared_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "system/error.hpp"

namespace lanelife::system {
namespace {

template <class Byte>
void transfer(auto call, const Descriptor& file, std::uint64_t offset, std::span<Byte> bytes,
              const std::string& failure) {
  while (!bytes.empty()) {
    const auto count = call(file.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw_io_error(failure);
    if (count == 0) throw Error(ErrorCode::io, failure + ": the file stops short");
    offset += count;
    bytes = bytes.subspan(count);
  }
}

}  // namespace

SharedFile::SharedFile(const std::filesystem::path& path, Mode mode, std::string failure)
    : failure_(std::move(failure)),
      file_(::open(path.c_str(), (mode == Mode::read ? O_RDONLY : O_WRONLY) | O_CLOEXEC)) {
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
  while (::fsync(file_.get()) != 0) {
    if (errno != EINTR) throw_io_error(failure_);
  }
  if (!file_.reset()) throw_io_error(failure_);
}

}  // namespace lanelife::system
