// An Error that carries an errno. Error itself is released, so it cannot gain a field.
#pragma once

#include <cerrno>
#include <string>

#include <lanelife/error.hpp>

namespace lanelife::system {

/// Throws an Error with exactly this message, whose system_code() is `system_code`. That may be 0.
[[noreturn]] void throw_error(ErrorCode code, const std::string& message, int system_code);

/// Throws ErrorCode::io for a failed system call: "<failure>: No such file or directory".
[[noreturn]] void throw_io_error(const std::string& failure, int system_code = errno);

}  // namespace lanelife::system
