#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <new>
#include <utility>

#include <lanelife/lanelife.hpp>

namespace {

std::atomic<int> allocations = 0;

void* counted(std::size_t bytes, std::size_t alignment) {
  ++allocations;
  return std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment);
}

}  // namespace

// NOLINTBEGIN(cppcoreguidelines-no-malloc)
void* operator new(std::size_t bytes) { return counted(bytes, alignof(std::max_align_t)); }
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return counted(bytes, alignof(std::max_align_t));
}
void* operator new(std::size_t bytes, std::align_val_t alignment,
                   const std::nothrow_t& /*tag*/) noexcept {
  return counted(bytes, static_cast<std::size_t>(alignment));
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { std::free(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { std::free(block); }
// NOLINTEND(cppcoreguidelines-no-malloc)

TEST(Allocation, OnlyTheFirstCallOfAnEngineAllocates) {
  lanelife::Board board = lanelife::soup({1024, 1024});
  using lanelife::Edges;
  for (const auto& [generations, edges] :
       {std::pair{1, Edges::torus()}, {100, Edges::torus()}, {20, Edges::sphere()}}) {
    lanelife::Engine engine({.edges = edges, .threads = 2});
    allocations = 0;
    engine.step(board, generations);
    EXPECT_GT(allocations.exchange(0), 0);
    for (int call = 0; call < 3; ++call) engine.step(board, generations);
    EXPECT_EQ(allocations, 0) << generations;
  }
}
