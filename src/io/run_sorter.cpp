#include "io/run_sorter.hpp"

#include <algorithm>
#include <utility>

#include "runtime/memory.hpp"

namespace lanelife::io {

RunSorter::RunSorter(std::uint64_t max_memory) : max_memory_(runtime::memory_limit(max_memory)) {}

void RunSorter::add(Point cell) {
  if (!runs_.empty() && runs_.back().y == cell.y && runs_.back().end == cell.x) {
    ++runs_.back().end;
    return;
  }
  runtime::require_memory((runs_.size() + 1) * sizeof(Run), max_memory_, "the pattern");
  runs_.push_back({cell.y, cell.x, cell.x + 1});
}

CellSet RunSorter::finish() && {
  const auto reading_order = [](const Run& a, const Run& b) {
    return a.y != b.y ? a.y < b.y : a.left < b.left;
  };
  if (!std::ranges::is_sorted(runs_, reading_order)) std::ranges::sort(runs_, reading_order);

  CellSet::Builder cells(max_memory_);
  while (!runs_.empty()) {
    Run run = runs_.front();
    while (!runs_.empty() && runs_.front().y == run.y && runs_.front().left <= run.end) {
      run.end = std::max(run.end, runs_.front().end);
      runs_.pop_front();
    }
    cells.add_run({run.left, run.y}, run.end - run.left);
  }
  return std::move(cells).finish();
}

}  // namespace lanelife::io
