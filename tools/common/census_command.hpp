// The `census` command, in one process or on many.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "tools/common/command.hpp"

namespace lanelife::cli {

/// The processes that share a census, which all make the same calls. As it stands, it is one alone.
class Processes {
 public:
  virtual ~Processes() = default;

  [[nodiscard]] virtual int rank() const { return 0; }
  [[nodiscard]] virtual int count() const { return 1; }
  [[nodiscard]] virtual bool allows_threads() const { return true; }
  /// If the work throws in any process, this throws in all.
  virtual void on_each(const std::function<void()>& work) const { work(); }
  [[nodiscard]] virtual std::int64_t most(std::int64_t value) const { return value; }
  /// Gives rank 0 the text of each, in order, and the others none.
  [[nodiscard]] virtual std::vector<std::string> gather(std::string text) const {
    return {std::move(text)};
  }
};

/// `processes` must outlive the command.
Command census_command(const Processes& processes);

}  // namespace lanelife::cli
