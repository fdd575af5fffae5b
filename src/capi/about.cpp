// The C functions that describe the library and its last error. Its names are literals, so they end
// in a null.
#include <algorithm>
#include <array>
#include <cstring>
#include <string>
#include <vector>

#include <lanelife/error.hpp>
#include <lanelife/kernels.hpp>
#include <lanelife/version.hpp>

#include "capi/boundary.hpp"

namespace lanelife::capi {
namespace {

/// Not a string, since reporting that memory has run out must not allocate.
thread_local std::array<char, 1024> last_message{};

const std::vector<LanelifeKernelInfo>& kernel_infos() {
  static const std::vector<LanelifeKernelInfo> infos = [] {
    std::vector<LanelifeKernelInfo> all;
    for (const auto& [name, description, supported, reference] : kernels()) {
      all.push_back({name.data(), description.data(), supported, reference});
    }
    return all;
  }();
  return infos;
}

}  // namespace
}  // namespace lanelife::capi

// GCC would not export C functions that were defined inside a namespace.
using namespace lanelife;        // NOLINT(google-build-using-namespace)
using namespace lanelife::capi;  // NOLINT(google-build-using-namespace)

const char* lanelife_error_message() { return last_message.data(); }

void lanelife_set_error_message(const char* message) {
  if (message == nullptr) message = "";
  const std::size_t length = std::min(std::strlen(message), last_message.size() - 1);
  std::memmove(last_message.data(), message, length);  // It may be part of the last one.
  last_message.at(length) = '\0';
}

const char* lanelife_version() { return version().data(); }

LanelifeStatus lanelife_kernel_count(size_t* count) {
  return status_of([&] { non_null(count, "count") = kernel_infos().size(); });
}

LanelifeStatus lanelife_kernel_info(size_t index, const LanelifeKernelInfo** info) {
  return status_of([&] {
    if (index >= kernel_infos().size()) {
      throw Error(ErrorCode::invalid_argument, "kernel " + std::to_string(index) +
                                                   " is past the last of " +
                                                   std::to_string(kernel_infos().size()));
    }
    non_null(info, "info") = &kernel_infos()[index];
  });
}
