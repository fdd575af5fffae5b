// The Windows API, without the macros that clash with the standard library.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#undef far
#undef near
#undef small

#include <cerrno>
#include <memory>
#include <system_error>

namespace lanelife::system {

/// The errno that is nearest to GetLastError(). Error::system_code() is an errno on every system.
inline int last_errno() {
  const DWORD code = GetLastError();
  if (code == ERROR_BROKEN_PIPE || code == ERROR_NO_DATA) return EPIPE;
  const std::error_condition nearest =
      std::system_category().default_error_condition(static_cast<int>(code));
  return nearest.category() == std::generic_category() ? nearest.value() : EIO;
}

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// Null if it could not be opened. Others may go on using the file.
inline Handle open_handle(const wchar_t* path, DWORD access, DWORD disposition,
                          SECURITY_ATTRIBUTES* attributes = nullptr) {
  HANDLE handle = CreateFileW(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              attributes, disposition, 0, nullptr);
  return Handle(handle != INVALID_HANDLE_VALUE ? handle : nullptr);
}

}  // namespace lanelife::system
