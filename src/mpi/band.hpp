// One rank's rows, and a pass that takes them through H generations.
//
// The band is stepped in place as if it were the whole board, while the halos travel. That leaves
// it wrong within H rows of each end. Those rows come from a second, small board, the rim:
//
//   H rows    from the rank above
//   2H rows   the top of the band, as it was      the first H of these come out right
//   2H rows   the bottom of the band, as it was   and so do the last H of these
//   H rows    from the rank below
//
// A band of 4H rows or fewer goes into the rim whole. At a dead edge the rim has no halo.
#pragma once

#include <cstdint>
#include <optional>

#include <lanelife/mpi.hpp>

#include "mpi/ranks.hpp"

namespace lanelife::mpi {

class Band {
 public:
  /// All dead. Throws for bounds that cannot be split.
  Band(const Ranks& ranks, const Rule& rule, const Bounds& bounds, const Options& options);

  [[nodiscard]] std::int64_t first_row() const { return first_row_; }
  /// Nothing on a rank that has no rows.
  [[nodiscard]] std::optional<BoardView> cells() {
    return cells_ ? std::optional(cells_->view()) : std::nullopt;
  }
  [[nodiscard]] const Engine& engine() const { return engine_; }

  /// The most generations in a pass, which is the same on every rank.
  [[nodiscard]] std::int64_t halo_rows() const { return halo_rows_; }
  /// All ranks call it. Whatever it throws, it has first finished its exchange with its neighbours.
  void pass(std::int64_t generations);

 private:
  std::uint64_t working_memory(std::uint64_t max_memory);

  const Ranks& ranks_;
  Engine engine_;
  std::int64_t first_row_ = 0;
  std::int64_t halo_rows_ = 0;
  int above_ = MPI_PROC_NULL;
  int below_ = MPI_PROC_NULL;
  std::optional<Board> cells_;
  std::optional<Board> rim_;
};

}  // namespace lanelife::mpi
