// Goes through every start of an n by n torus, and prints the most states in a run that ends in a
// fixed pattern. For n from 1 to 5 these are 2, 2, 3, 10 and 52: OEIS A294241.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <string_view>

#include <lanelife/batch.hpp>

int main(int argc, char** argv) {
  const std::string_view side = argc > 1 ? argv[1] : "5";
  if (argc > 2 || side.size() != 1 || side < "1" || side > "6") {
    std::cerr << "usage: torus-census [N], where the side N is from 1 to 6\n";
    return 2;
  }
  const int n = side.front() - '0';
  const std::uint64_t starts = std::uint64_t{1} << (n * n);

  lanelife::Batch batch({n, n}, std::min<std::uint64_t>(starts, 1 << 18));
  lanelife::BatchEngine engine({.threads = 0});
  std::uint64_t most_states = 0;
  for (std::uint64_t first = 0; first < starts; first += batch.count()) {
    // A row is a word, and the rows of a start are the digits of its number in base 2^n.
    std::uint64_t* row = batch.data();
    for (std::uint64_t start = first; start < first + batch.count(); ++start) {
      for (int y = 0; y < n; ++y) *row++ = start >> (y * n) & ((1U << n) - 1);
    }
    for (const auto& cycle : engine.settle(batch)) {
      if (cycle && cycle->period == 1) most_states = std::max(most_states, cycle->transient + 1);
    }
  }
  std::cout << most_states << '\n';
}
