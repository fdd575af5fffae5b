#include <lanelife/batch.hpp>
#include <lanelife/error.hpp>

#include "batch/scheduler.hpp"
#include "board/storage.hpp"
#include "runtime/memory.hpp"

namespace lanelife {
namespace {

std::string describe_batch(Size size, std::size_t count) {
  return "a batch of " + std::to_string(count) + " " + to_string(size) +
         (count == 1 ? " board" : " boards");
}

/// Where board `first` starts, in words. Throws unless `count` boards from there are in the batch.
std::size_t locate(std::size_t first, std::size_t count, Size size, std::size_t total) {
  if (first > total || count > total - first) {
    const std::string wanted =
        count == 1 ? "board " : "a slice of " + std::to_string(count) + " from board ";
    throw Error(ErrorCode::invalid_argument,
                wanted + std::to_string(first) + " is outside " + describe_batch(size, total));
  }
  return first * words_per_row(size.width) * size.height;
}

Board allocate_batch(Size size, std::size_t count, std::uint64_t max_memory) {
  require_board_size(size);
  const std::uint64_t bytes = runtime::saturating_product(board_bytes(size), count);
  runtime::require_memory(bytes, max_memory, describe_batch(size, count));
  return Board({64, std::max<std::uint64_t>(bytes / 8, 1)}, UINT64_MAX);
}

}  // namespace

BatchView::BatchView(std::uint64_t* words, Size size, std::size_t count)
    : words_(words), size_(size), count_(count) {
  require_board_size(size);
  if (runtime::saturating_product(board_bytes(size), count) > PTRDIFF_MAX) {
    throw Error(ErrorCode::invalid_argument,
                describe_batch(size, count) + " is larger than the address space");
  }
  if (count != 0) static_cast<void>((*this)[0]);  // Which checks the pointer.
}

BoardView BatchView::operator[](std::size_t index) const {
  return {words_ + locate(index, 1, size_, count_), size_, words_per_row(size_.width)};
}

BatchView BatchView::slice(std::size_t first, std::size_t count) const {
  return {words_ + locate(first, count, size_, count_), size_, count};
}

Batch::Batch(Size size, std::size_t count, std::uint64_t max_memory)
    : size_(size), count_(count), words_(allocate_batch(size, count, max_memory)) {}

ConstBoardView Batch::operator[](std::size_t index) const {
  return {words_.view().data() + locate(index, 1, size_, count_), size_,
          words_per_row(size_.width)};
}

void fill_soups(BatchView boards, const SoupOptions& options) {
  if (boards.count() > 0 && boards.count() - 1 > UINT64_MAX - options.index) {
    throw Error(ErrorCode::invalid_argument, std::to_string(boards.count()) + " soups from index " +
                                                 std::to_string(options.index) +
                                                 " go past the last index, 2^64 - 1");
  }
  SoupOptions next = options;
  for (std::size_t i = 0; i < boards.count(); ++i, ++next.index) fill_soup(boards[i], next);
}

BatchEngine::BatchEngine(const EngineOptions& options) : state_(std::make_unique<State>(options)) {}

BatchEngine::BatchEngine(BatchEngine&& other) noexcept = default;
BatchEngine& BatchEngine::operator=(BatchEngine&& other) noexcept = default;
BatchEngine::~BatchEngine() = default;

bool BatchEngine::step(BatchView boards, std::uint64_t generations, const BatchOptions& options) {
  return step(boards, state_->own_rule(), generations, options);
}

bool BatchEngine::step(BatchView boards, std::span<const Rule> rules, std::uint64_t generations,
                       const BatchOptions& options) {
  return state_->step(boards, rules, generations, options);
}

// BatchEngine::settle() is in analysis/batch_settle.cpp.

std::string_view BatchEngine::kernel() const { return state_->settings().entry.name; }
int BatchEngine::threads() const { return state_->settings().threads; }

}  // namespace lanelife
