#include "system/files.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include <algorithm>
#include <utility>

#include "system/error.hpp"
#include "system/windows/api.hpp"

namespace lanelife::system {
namespace {

/// The C library counts in 32 bits.
constexpr std::size_t most_bytes_at_once = 1 << 30;

int open_file(const std::filesystem::path& path, int flags) {
  return _wopen(path.c_str(), flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
}

/// A copy of a standard stream's descriptor, which turns no LF into CRLF.
int binary_copy_of(int stream) {
  const int copy = _dup(stream);
  if (copy >= 0) _setmode(copy, _O_BINARY);
  return copy;
}

void refuse_folder(const char* action, const std::filesystem::path& path) {
  if (std::error_code unknown; is_directory(path, unknown)) throw_file_error(action, path, EISDIR);
}

/// With every link followed.
std::filesystem::path final_path(const Handle& file, const std::filesystem::path& given) {
  std::wstring name(GetFinalPathNameByHandleW(file.get(), nullptr, 0, 0), L' ');
  name.resize(
      GetFinalPathNameByHandleW(file.get(), name.data(), static_cast<DWORD>(name.size()), 0));
  return name.empty() ? given : std::filesystem::path(name);
}

}  // namespace

bool Descriptor::reset(int number) {
  const int previous = std::exchange(number_, number);
  return previous < 0 || _close(previous) == 0;
}

InputFile::InputFile(std::filesystem::path path) : path_(std::move(path)) {
  refuse_folder("read", path_);
  file_.reset(path_ == "/dev/stdin" ? binary_copy_of(0) : open_file(path_, _O_RDONLY));
  if (!file_.valid()) throw_file_error("read", path_);
}

InputFile::InputFile(StandardInput /*tag*/) : path_("standard input"), file_(binary_copy_of(0)) {
  if (!file_.valid()) throw_file_error("read", path_);
}

std::size_t InputFile::read(std::span<char> bytes) {
  const int count = _read(file_.get(), bytes.data(),
                          static_cast<unsigned>(std::min(bytes.size(), most_bytes_at_once)));
  if (count < 0) throw_file_error("read", path_);
  return static_cast<std::size_t>(count);
}

OutputFile::OutputFile(std::filesystem::path path) : path_(std::move(path)) {
  if (path_ == "/dev/stdout") {
    file_.reset(binary_copy_of(1));
    if (!file_.valid()) throw_file_error("write", path_);
    return;
  }
  refuse_folder("write", path_);
  // Opening what is there finds a file that is read-only, before any work is done. One that another
  // program holds may be free by the time of commit(), which keeps the new file if it is not.
  Handle old = open_handle(path_.c_str(), GENERIC_WRITE, OPEN_EXISTING);
  if (!old && GetLastError() == ERROR_SHARING_VIOLATION)
    old = open_handle(path_.c_str(), 0, OPEN_EXISTING);
  if (!old && GetLastError() != ERROR_FILE_NOT_FOUND)
    throw_file_error("write", path_, last_errno());
  if (old && GetFileType(old.get()) != FILE_TYPE_DISK) {
    file_.reset(_open_osfhandle(reinterpret_cast<std::intptr_t>(old.release()), _O_BINARY));
    if (!file_.valid()) throw_file_error("write", path_);
    return;
  }
  if (old && (GetFileAttributesW(path_.c_str()) & FILE_ATTRIBUTE_READONLY) != 0)
    throw_file_error("write", path_, EACCES);  // Wine lets root open it.
  target_ = old ? final_path(old, path_) : path_;
  create_temporary(0);
}

void OutputFile::check(const std::filesystem::path& path) {
  // Opening a pipe would use up its one connection.
  if (!path.native().starts_with(LR"(\\.\pipe\)")) const OutputFile trial(path);
}

void OutputFile::create_temporary(unsigned /*permissions*/) {
  name_temporary([&](const std::filesystem::path& name) {
    file_.reset(open_file(name, _O_WRONLY | _O_CREAT | _O_EXCL));
    return file_.valid();
  });
}

void OutputFile::write(std::string_view bytes) {
  auto* const handle = reinterpret_cast<HANDLE>(_get_osfhandle(file_.get()));
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
    const auto wanted = static_cast<DWORD>(std::min(bytes.size(), most_bytes_at_once));
    if (WriteFile(handle, bytes.data(), wanted, &count, nullptr) == 0)
      throw_file_error("write", path_, last_errno());
  }
}

void OutputFile::commit() {
  const bool replacing = !target_.empty();
  if ((replacing && _commit(file_.get()) != 0) || !file_.reset()) throw_file_error("write", path_);
  if (!replacing) return;

  // The new file is whole from here on, so it is worth keeping even if the move fails. ReplaceFile
  // would keep the old one's permissions, but it leaves the name missing for a moment.
  const std::filesystem::path complete = std::exchange(temporary_, {});
  constexpr DWORD flags = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
  // A virus scanner or an indexer may hold either file briefly.
  for (int tries_left = 20; MoveFileExW(complete.c_str(), target_.c_str(), flags) == 0;
       --tries_left) {
    const int cause = last_errno();
    if (cause != EACCES || tries_left == 0)
      throw_file_error("replace", path_, cause, "; the new file is " + complete.string());
    Sleep(50);
  }
}

}  // namespace lanelife::system
