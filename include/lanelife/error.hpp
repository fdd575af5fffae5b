#pragma once

#include <stdexcept>
#include <string>

#include <lanelife/export.h>

LANELIFE_BEGIN_EXPORTS
namespace lanelife {

enum class ErrorCode {
  invalid_argument = 1,  ///< A size, position or option that cannot be right.
  parse = 2,             ///< Text or a file that cannot be read.
  unsupported = 3,       ///< Well formed, but not something this library or CPU can do.
  memory_limit = 4,      ///< The work needs more memory than is allowed.
  io = 5,                ///< The system refused a read or a write.
};

/// What lanelife throws. `what()` is one line that names the cause.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  [[nodiscard]] ErrorCode code() const noexcept { return code_; }
  /// The errno of the system call that failed, or 0 if that is not the cause. Catch by reference:
  /// a copy does not keep it.
  [[nodiscard]] int system_code() const noexcept;

 private:
  ErrorCode code_;
};

}  // namespace lanelife
LANELIFE_END_EXPORTS
