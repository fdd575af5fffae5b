#include "capi/boundary.hpp"

#include <functional>
#include <new>
#include <string>

#include <lanelife/error.hpp>
#include <lanelife/geometry.hpp>

namespace lanelife::capi {
namespace {

static_assert(static_cast<int>(ErrorCode::invalid_argument) == LANELIFE_ERROR_INVALID_ARGUMENT);
static_assert(static_cast<int>(ErrorCode::parse) == LANELIFE_ERROR_PARSE);
static_assert(static_cast<int>(ErrorCode::unsupported) == LANELIFE_ERROR_UNSUPPORTED);
static_assert(static_cast<int>(ErrorCode::memory_limit) == LANELIFE_ERROR_MEMORY_LIMIT);
static_assert(static_cast<int>(ErrorCode::io) == LANELIFE_ERROR_IO);

/// A larger `struct_size` is taken for one that was never set.
constexpr std::size_t longest_struct = 1024;

LanelifeStatus report(LanelifeStatus status, const char* message) {
  lanelife_set_error_message(message);
  return status;
}

}  // namespace

LanelifeStatus report_exception() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return report(static_cast<LanelifeStatus>(error.code()), error.what());
  } catch (const std::bad_alloc&) {
    return report(LANELIFE_ERROR_MEMORY_LIMIT, "the system has no more memory to give");
  } catch (const std::exception& error) {
    return report(LANELIFE_ERROR_UNEXPECTED, error.what());
  } catch (...) {
    return report(LANELIFE_ERROR_UNEXPECTED, "an exception of an unknown type was thrown");
  }
}

void throw_null(const char* name) {
  throw Error(ErrorCode::invalid_argument, "'" + std::string(name) + "' is null");
}

std::int64_t coordinate(std::size_t value, const char* name) {
  if (value <= static_cast<std::uint64_t>(max_coordinate)) return static_cast<std::int64_t>(value);
  throw Error(ErrorCode::invalid_argument,
              "'" + std::string(name) + "' must be below 2^62, not " + std::to_string(value));
}

void require_struct_size(const void* options, std::size_t given, std::size_t least,
                         std::size_t known) {
  if (given < least || given > longest_struct) {
    throw Error(ErrorCode::invalid_argument,
                "'struct_size' must be the options' sizeof, not " + std::to_string(given));
  }
  const auto* const bytes = static_cast<const unsigned char*>(options);
  if (given > known && std::any_of(bytes + known, bytes + given, std::identity{})) {
    throw Error(ErrorCode::unsupported, "the options set a field that is newer than lanelife " +
                                            std::string(lanelife_version()));
  }
}

}  // namespace lanelife::capi
