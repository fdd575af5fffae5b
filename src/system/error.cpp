#include "system/error.hpp"

#include <system_error>

namespace lanelife {
namespace system {
namespace {

struct SystemError : Error {
  SystemError(ErrorCode code, const std::string& message, int system_code)
      : Error(code, message), number(system_code) {}
  int number;
};

}  // namespace

void throw_error(ErrorCode code, const std::string& message, int system_code) {
  throw SystemError(code, message, system_code);
}

void throw_io_error(const std::string& failure, int system_code) {
  throw_error(ErrorCode::io, failure + ": " + std::generic_category().message(system_code),
              system_code);
}

}  // namespace system

// Not inline, because programs that are built without RTTI include error.hpp too.
int Error::system_code() const noexcept {
  const auto* error = dynamic_cast<const system::SystemError*>(this);
  return error != nullptr ? error->number : 0;
}

}  // namespace lanelife
