// What the tests of boards and engines share.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <ostream>
#include <string>
#include <vector>

#include <lanelife/lanelife.hpp>

namespace lanelife {

inline void PrintTo(const Board& board, std::ostream* out) {
  *out << to_string(board.size()) << '\n';
  if (board.width() * board.height() <= 4096) *out << to_string(board);
}

inline void PrintTo(const Box& box, std::ostream* out) {
  *out << to_string(box.size()) << " at " << to_string(box.corner());
}

namespace test {

/// Matches a function that throws an Error with this code and these words.
inline auto fails_with(ErrorCode code, const std::string& words) {
  return testing::Throws<Error>(
      testing::AllOf(testing::Property(&Error::code, code),
                     testing::Property(&Error::what, testing::HasSubstr(words))));
}

/// It flies down and to the right.
inline Board glider() { return Board::from_text(".#. ..# ###"); }

inline Board stepped(Board board, std::uint64_t generations, const EngineOptions& options = {}) {
  Engine(options).step(board, generations);
  return board;
}

/// Each kind, on each pair of sides that it can have.
inline std::vector<Edges> all_edges() {
  std::vector all{Edges::torus(), Edges::dead(), Edges::cross_surface(), Edges::sphere()};
  for (const auto sides : {Edges::Sides::top_and_bottom, Edges::Sides::left_and_right}) {
    all.insert(all.end(), {Edges::shifted_torus(sides, -70), Edges::klein_bottle(sides),
                           Edges::shifted_klein_bottle(sides)});
  }
  return all;
}

/// The size, or a square of its width for a sphere.
inline Size fitted(Size size, const Edges& edges) {
  return edges == Edges::sphere() ? Size{size.width, size.width} : size;
}

inline std::vector<std::string> kernel_names() {
  std::vector<std::string> names;
  for (const KernelInfo& kernel : kernels()) names.emplace_back(kernel.name);
  return names;
}

/// Runs once for each kernel, and is skipped for those that cannot run here.
class EveryKernel : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    for (const KernelInfo& kernel : kernels()) {
      if (kernel.name == GetParam() && !kernel.supported) GTEST_SKIP() << "cannot run here";
    }
  }
};

#define LANELIFE_FOR_EVERY_KERNEL(suite)                                               \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::ValuesIn(lanelife::test::kernel_names()), \
                           [](const auto& kernel) { return kernel.param; })

/// A copy of a board in a caller's memory: off a vector boundary, with a longer stride, and with
/// junk wherever there are no cells.
class Borrowed {
 public:
  explicit Borrowed(const Board& cells)
      : words_((cells.stride() + 3) * cells.height() + 1, junk),
        view_(words_.data() + 1, cells.size(), cells.stride() + 3) {
    for (std::int64_t y = 0; y < cells.height(); ++y) {
      for (std::int64_t x = 0; x < cells.width(); ++x) view_.set({x, y}, cells.get({x, y}));
    }
  }

  [[nodiscard]] BoardView view() const { return view_; }
  [[nodiscard]] const std::vector<std::uint64_t>& words() const { return words_; }

 private:
  static constexpr std::uint64_t junk = 0xDEAD'BEEF'F00D'CAFE;
  std::vector<std::uint64_t> words_;
  BoardView view_;
};

}  // namespace test
}  // namespace lanelife
