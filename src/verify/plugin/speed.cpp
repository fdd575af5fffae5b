// How long a plugin's cases will take, so that the checker can fit its work to a slow plugin, and
// not take one for hung.
#include <cstring>

#include <lanelife/soup.hpp>

#include "verify/plugin/plugin_board.hpp"
#include "verify/run/kernel_under_test.hpp"

namespace lanelife::verify {
namespace {

/// Most kernels take as long over part of a word as over all of it.
double word_updates(Size size, std::uint64_t generations) {
  return static_cast<double>(cell_updates({words_per_row(size.width), size.height}, generations));
}

/// Makes ever more calls of this length, until they take long enough to time.
double seconds_for_a_word(PluginBoard& board, std::uint64_t call_length) {
  for (std::uint64_t calls = 1;; calls *= 2) {
    const auto start = std::chrono::steady_clock::now();
    for (std::uint64_t i = 0; i < calls; ++i) board.step(call_length);
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    if (time.count() > 0.005)
      return time.count() / word_updates(board.view().size(), calls * call_length);
  }
}

/// Seconds for a word, through each entry.
struct WordSeconds {
  double step = 0;
  double step_many = 0;
};

}  // namespace

std::function<double(const Case&)> time_plugin(const Plugin& plugin, const RunOptions& options) {
  const Size size = nearest_size(plugin, {256, 64});
  const IsolatedWork work = [&](const auto& send) {
    PluginBoard board(plugin, soup(size));
    board.step();  // A first call may start threads or fill tables.
    WordSeconds found{seconds_for_a_word(board, 1)};
    if (plugin.descriptor().step_many != nullptr) found.step_many = seconds_for_a_word(board, 4);
    send({reinterpret_cast<const char*>(&found), sizeof found});
  };
  // If it crashes or hangs, the times stay 0, and the cases will show why.
  WordSeconds word;
  if (cell_updates(size, 1) <= 1 << 26) {
    const std::string sent = options.isolation({&work, 1}, options.timeout).front().sent;
    if (sent.size() == sizeof word) std::memcpy(&word, sent.data(), sizeof word);
  }
  return [word](const Case& call) {
    const bool one_at_a_time = Setup::parse(call.setup).call_length == 1;
    const double many = word.step_many + (call.generations == 1 ? word.step : 0);
    return word_updates(call.input.size(), call.generations) * (one_at_a_time ? word.step : many);
  };
}

}  // namespace lanelife::verify
