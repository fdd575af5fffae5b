// What every C function does on the way in and out: check its arguments, and catch what is thrown.
#pragma once

#include <lanelife/lanelife.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include <lanelife/geometry.hpp>

namespace lanelife::capi {

/// The status for the exception being handled, whose message becomes this thread's last.
LanelifeStatus report_exception() noexcept;

/// Runs `body`, which returns a status or nothing.
LanelifeStatus status_of(const auto& body) noexcept {
  try {
    if constexpr (std::is_void_v<decltype(body())>) {
      body();
      return LANELIFE_OK;
    } else {
      return body();
    }
  } catch (...) {
    return report_exception();
  }
}

[[noreturn]] void throw_null(const char* name);

/// What the argument called `name` points to. Throws if it is null.
template <class T>
T& non_null(T* pointer, const char* name) {
  if (pointer == nullptr) throw_null(name);
  return *pointer;
}

/// Sets `*handle` to what `make` returns, or to null if that throws.
template <class Handle>
LanelifeStatus create(Handle** handle, const char* name, const auto& make) noexcept {
  return status_of([&] {
    non_null(handle, name) = nullptr;
    *handle =
        new Handle(make());  // NOLINT(bugprone-unhandled-exception-at-new): status_of catches.
  });
}

/// A length or a position. Throws if it is too large to be either.
std::int64_t coordinate(std::size_t value, const char* name);

inline Size size_of(std::size_t width, std::size_t height) {
  return {coordinate(width, "width"), coordinate(height, "height")};
}

/// Throws if the caller's struct is shorter than `least`, or sets a field past the `known` bytes.
void require_struct_size(const void* options, std::size_t given, std::size_t least,
                         std::size_t known);

/// The caller's options, which may be from an older or a newer header. `first_size` is what the
/// struct had in the first release. Fields that the caller lacks are zero.
template <class Options>
Options read_options(const Options* given, std::size_t first_size) {
  Options options{};
  if (given == nullptr) return options;
  require_struct_size(given, given->struct_size, first_size, sizeof(Options));
  std::memcpy(&options, given, std::min(given->struct_size, sizeof(Options)));
  return options;
}

}  // namespace lanelife::capi
