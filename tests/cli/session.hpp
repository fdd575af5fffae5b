// A program that is still running, to which a test can send keys and signals.
#pragma once

#include <sys/types.h>
#include <termios.h>

#include <filesystem>
#include <functional>
#include <string>

#include <lanelife/geometry.hpp>

namespace lanelife::test {

/// `lanelife` in a process group of its own, with both of its outputs on one pseudo-terminal or
/// pipe. A wait is for an event, never for a time, and throws if a minute passes without it.
class Session {
 public:
  enum class Through { terminal, pipe };

  /// A shell reads the line, and then becomes the program.
  Session(const std::filesystem::path& folder, const std::string& line, Through through);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  /// Returns the output from the end of the last wait to the end of `text`.
  std::string wait_for(const std::string& text);
  void wait_until(const std::function<bool()>& condition);
  /// The status as a shell gives it, once the program has ended or stopped.
  int wait();
  /// The same, but rest() may then lack the last of the output.
  int wait_for_status();
  /// In bytes, once wait() has seen the program end.
  [[nodiscard]] long peak_memory() const { return peak_memory_; }
  /// All the output that no wait has returned.
  [[nodiscard]] const std::string& rest() const { return output_; }

  void type(const std::string& keys) const;
  void signal(int number) const;
  /// Whether the program has a handler for the signal yet.
  [[nodiscard]] bool catches(int number) const;
  void resize(Size screen) const;
  void stop_reading();
  /// Makes every write to the terminal block.
  void suspend_output() const;
  /// Whether the terminal's modes are those that it started with.
  [[nodiscard]] bool modes_are_original() const;

 private:
  bool read_more(int milliseconds);

  int ours_ = -1;
  int theirs_ = -1;
  pid_t process_ = 0;
  long peak_memory_ = 0;
  termios original_{};
  std::string output_;
};

}  // namespace lanelife::test
