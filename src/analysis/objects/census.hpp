// Counting the objects that many soups leave. Each thread has a dozen soups under way, which
// share its passes, so the lanes of a vector are full however small each soup is.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lanelife/engine.hpp>
#include <lanelife/identify.hpp>

#include "runtime/thread_pool.hpp"

namespace lanelife::objects {

/// The live cells of the soup with an index, in reading order. Any thread may call it.
using SoupMaker = std::function<std::vector<Point>(std::uint64_t index)>;

struct UndecidedSoup {
  enum class Limit { steps, growth, memory, interrupted };

  std::uint64_t index = 0;
  Limit limit = Limit::steps;
  std::uint64_t generation = 0;  ///< This and the rest are known only for the first two.
  std::uint64_t population = 0;
  std::optional<LinearGrowth> growth{};

  friend bool operator==(const UndecidedSoup&, const UndecidedSoup&) = default;
};

struct LongLivedSoup {
  std::uint64_t index = 0;
  std::uint64_t lifespan = 0;

  friend bool operator==(const LongLivedSoup&, const LongLivedSoup&) = default;
};

struct SampledCount : ObjectCount {
  std::uint64_t sample = 0;  ///< The least index of a soup that has one.

  friend bool operator==(const SampledCount&, const SampledCount&) = default;
};

/// What is known of some soups. Adding tallies in any order gives the same sum.
struct Tally {
  static constexpr std::size_t most_long_lived = 10;
  static constexpr std::size_t most_listed = 100;

  void add(const Tally& other);
  /// The commonest first.
  [[nodiscard]] std::vector<SampledCount> sorted_objects() const;

  std::uint64_t soups = 0;
  std::map<std::string, SampledCount> objects;  ///< By apgcode, of the soups that settled.
  std::vector<LongLivedSoup> longest_lived;     ///< The longest first, and then by index.
  std::uint64_t undecided = 0;
  std::vector<UndecidedSoup> first_undecided;  ///< By index.

  friend bool operator==(const Tally&, const Tally&) = default;
};

class Census {
 public:
  /// Any thread may call these.
  struct Hooks {
    /// Asked before each soup, by one thread at a time, with how many of the round were started.
    std::function<bool(std::uint64_t started)> may_start = [](std::uint64_t) { return true; };
    /// Asked often. Once it is true it stays so, and every soup that is not done is undecided.
    std::function<bool()> must_give_up = [] { return false; };
  };

  struct Round {
    std::uint64_t soups = 0;               ///< Fewer than were asked for if `may_start` said no.
    std::vector<UndecidedSoup> undecided;  ///< By index.
    /// From when there was no soup left to start. Threads were idle for some of it.
    std::chrono::steady_clock::duration tail{};
  };

  /// `limits.on_progress` is not called. Throws for a rule with B0.
  Census(const EngineOptions& options, const IdentifyOptions& limits, SoupMaker make_soup,
         Hooks hooks);
  Census(const EngineOptions& options, const IdentifyOptions& limits, SoupMaker make_soup)
      : Census(options, limits, std::move(make_soup), Hooks()) {}
  ~Census();

  [[nodiscard]] std::string_view kernel() const;
  [[nodiscard]] int threads() const { return static_cast<int>(workers_.size()); }

  /// Counts `count` more soups, from index `first`.
  Round add_soups(std::uint64_t first, std::uint64_t count);
  /// Of every soup so far.
  [[nodiscard]] Tally tally();

 private:
  class Worker;

  void on_each_worker(const std::function<void(Worker&)>& work);

  SoupMaker make_soup_;
  Hooks hooks_;
  runtime::ThreadPool pool_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace lanelife::objects
