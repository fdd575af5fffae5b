// Works out the cells that cases must give, and runs the cases on kernels.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "verify/run/kernel_under_test.hpp"

namespace lanelife::verify {

/// `cells` after some generations under the case's rule and edges.
Board step_with_oracle(Board cells, std::uint64_t generations, const Case& call,
                       reference::Step oracle);

struct SolvedCase {
  const Case* call;
  const Board* expected;
};

/// Holds cases, and the cells that each must give. Those are worked out when first needed, and
/// shared by the kernels that have the same oracle.
class ExpectedResults {
 public:
  /// The oracle runs on up to `threads` threads.
  ExpectedResults(std::vector<Case> cases, int threads)
      : cases_(std::move(cases)), threads_(threads) {}

  /// The cases that the kernel supports, of up to `max_updates` cell updates.
  [[nodiscard]] std::vector<const Case*> cases_for(const KernelUnderTest& tested,
                                                   std::uint64_t max_updates) const;
  /// Takes some of those.
  std::vector<SolvedCase> solved(const std::vector<const Case*>& cases,
                                 const KernelUnderTest& tested);

 private:
  std::vector<Case> cases_;
  int threads_;
  /// For each oracle, in the order of `cases_`.
  std::map<reference::Step, std::vector<std::optional<Board>>> expected_;
};

/// What one kernel is to run.
struct CaseList {
  const KernelUnderTest* tested;
  std::vector<SolvedCase> cases;  ///< At least one.
};

/// How a kernel did on a list of cases.
struct Outcome {
  std::size_t cases = 0;  ///< Those that ran. Only the last can have failed.
  std::optional<Failure> failure{};
  bool timed_out = false;
  std::chrono::duration<double> time{};
};

/// An outcome for each list. An isolation may run the lists side by side.
std::vector<Outcome> run_case_lists(std::span<const CaseList> lists, const Isolation& isolation,
                                    std::chrono::milliseconds timeout);

/// Runs one case by itself, as a replay would.
Outcome run_case(const KernelUnderTest& tested, const Case& call, const Isolation& isolation,
                 std::chrono::milliseconds timeout);

}  // namespace lanelife::verify
