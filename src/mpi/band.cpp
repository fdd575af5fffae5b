#include "mpi/band.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <climits>
#include <cmath>
#include <future>

#include "board/storage.hpp"
#include "engine/internals.hpp"
#include "runtime/memory.hpp"

namespace lanelife::mpi {
namespace {

void require_splittable(const Rule& rule, const Bounds& bounds) {
  if (!bounds.finite()) {
    throw Error(ErrorCode::unsupported,
                "an unbounded world cannot be split among ranks; give it a size");
  }
  require_board_size(bounds.size);
  if (bounds != Bounds{bounds.size, Edges::torus()} && bounds.edges != Edges::dead()) {
    throw Error(ErrorCode::unsupported,
                "only a plain torus or dead edges can be split among ranks, not " +
                    to_string(RuleString{rule, bounds}));
  }
  if (words_per_row(bounds.size.width) > INT_MAX / 8) {
    throw Error(ErrorCode::unsupported, "a row of 2 GiB or more cannot be sent between ranks");
  }
}

/// A pass costs about 10 generations in conversions, and 6H rows of repeated work. The sum of the
/// two shares, 10 / H + 6H / rows, is least at the root below.
std::int64_t choose_halo_rows(Size thinnest) {
  const auto best =
      static_cast<std::int64_t>(std::sqrt(static_cast<double>(thinnest.height) / 0.6));
  const std::uint64_t rim_bytes = std::max<std::uint64_t>(board_bytes(thinnest) / 8, 8 << 20);
  const std::uint64_t halo_bytes = std::min<std::uint64_t>(rim_bytes / 6, INT_MAX);
  const auto affordable = static_cast<std::int64_t>(halo_bytes / board_bytes({thinnest.width, 1}));
  // A halo comes from one neighbour, so it is never deeper than a band.
  return std::clamp<std::int64_t>(std::min(best, affordable), 1,
                                  std::min<std::int64_t>(thinnest.height, 256));
}

EngineOptions engine_options(const Rule& rule, const Bounds& bounds, const Options& options) {
  return {.rule = rule,
          .edges = bounds.edges == Edges::dead() ? Edges::dead() : Edges::torus(),
          .kernel = options.kernel,
          .threads = options.threads,
          .skip_idle = options.skip_idle};
}

void copy_rows(const Board& from, std::int64_t first, std::int64_t count, Board& to,
               std::int64_t at) {
  std::copy_n(from.row(first), count * from.stride(), to.row(at));
}

using Requests = std::array<MPI_Request, 4>;

/// Most MPI libraries move a large message only from inside a call. So the work goes to another
/// thread, and this one keeps calling.
void while_in_flight(Requests& requests, const auto& work) {
  constexpr std::chrono::microseconds between_calls{200};
  std::future<void> working = std::async(std::launch::async, work);
  for (int arrived = 0;
       arrived == 0 && working.wait_for(between_calls) != std::future_status::ready;) {
    MPI_Testall(std::tuple_size_v<Requests>, requests.data(), &arrived, MPI_STATUSES_IGNORE);
  }
  working.get();
}

}  // namespace

Band::Band(const Ranks& ranks, const Rule& rule, const Bounds& bounds, const Options& options)
    : ranks_(ranks), engine_(engine_options(rule, bounds, options)) {
  require_splittable(rule, bounds);
  const auto [width, height] = bounds.size;
  const int rank = ranks.rank();
  const auto bands = static_cast<int>(std::min<std::int64_t>(ranks.size(), height));
  const auto top_of = [bands, rows = height](std::int64_t band) {
    return std::min(rows / bands * band + std::min(band, rows % bands), rows);
  };
  first_row_ = top_of(rank);
  halo_rows_ = choose_halo_rows({width, height / bands});
  if (rank >= bands) return;

  const bool ring = bounds.edges != Edges::dead();
  if (ring || rank > 0) above_ = (rank + bands - 1) % bands;
  if (ring || rank < bands - 1) below_ = (rank + 1) % bands;

  const Size size(width, top_of(rank + 1) - first_row_);
  const Size rim(width, std::min(size.height, 4 * halo_rows_) + 2 * halo_rows_);
  runtime::require_memory(runtime::saturating_sum(board_bytes(size), board_bytes(rim)),
                          options.max_memory, "a " + to_string(size) + " band with its halos");
  cells_.emplace(size, options.max_memory);
  rim_.emplace(rim, options.max_memory);
  EngineOptions limited = engine_options(rule, bounds, options);
  limited.max_memory = working_memory(options.max_memory);
  engine_ = Engine(limited);
}

/// Left alone, the engine would take a slab for each thread, and any amount for skipping.
std::uint64_t Band::working_memory(std::uint64_t max_memory) {
  const std::uint64_t band = board_bytes(cells_->size());
  const std::uint64_t rim = board_bytes(rim_->size());
  const std::uint64_t share = band / 4 + (std::uint64_t{40} << 20);
  const std::uint64_t wanted =
      std::max({share - std::min(share, rim),
                engine::Internals::least_working_bytes(engine_, cells_->size()),
                engine::Internals::least_working_bytes(engine_, rim_->size())});
  const std::uint64_t left = runtime::memory_limit(max_memory) - band - rim;
  return std::max<std::uint64_t>(std::min(wanted, left), 1);
}

void Band::pass(std::int64_t generations) {
  if (!cells_) return;
  Board& band = *cells_;
  Board& rim = *rim_;
  const std::int64_t halo = generations;
  const bool whole = band.height() <= 4 * halo;
  const std::int64_t own = std::min(band.height(), 4 * halo);
  const std::int64_t top = above_ == MPI_PROC_NULL ? 0 : halo;
  const std::int64_t end = top + own;
  // Copies `rows` rows, half from each end of the band's part of the rim, or back.
  const auto for_both_ends = [&](std::int64_t rows, const auto& copy) {
    const std::int64_t lower = rows / 2;
    copy(0, top, rows - lower);
    copy(band.height() - lower, end - lower, lower);
  };
  for_both_ends(own, [&](std::int64_t in_band, std::int64_t in_rim, std::int64_t rows) {
    copy_rows(band, in_band, rows, rim, in_rim);
  });

  // With two ranks on a torus both neighbours are the same, and only the tags tell them apart.
  enum Tag { upward = 1, downward };
  const auto words = static_cast<int>(halo * rim.stride());
  MPI_Comm communicator = ranks_.communicator();
  Requests requests{};
  MPI_Irecv(rim.row(0), words, MPI_UINT64_T, above_, downward, communicator, &requests[0]);
  MPI_Irecv(rim.row(end), words, MPI_UINT64_T, below_, upward, communicator, &requests[1]);
  MPI_Isend(rim.row(top), words, MPI_UINT64_T, above_, upward, communicator, &requests[2]);
  MPI_Isend(rim.row(end - halo), words, MPI_UINT64_T, below_, downward, communicator, &requests[3]);
  const std::exception_ptr failure = attempt([&] {
    const auto step_band = [&] { engine_.step(band, generations); };
    if (!whole) ranks_.allows_threads() ? while_in_flight(requests, step_band) : step_band();
  });
  MPI_Waitall(std::tuple_size_v<Requests>, requests.data(), MPI_STATUSES_IGNORE);
  if (failure) std::rethrow_exception(failure);

  const std::int64_t used = end + (below_ == MPI_PROC_NULL ? 0 : halo);
  engine_.step(BoardView(rim.data(), {rim.width(), used}, rim.stride()), generations);
  for_both_ends(whole ? own : 2 * halo,
                [&](std::int64_t in_band, std::int64_t in_rim, std::int64_t rows) {
                  copy_rows(rim, in_rim, rows, band, in_band);
                });
}

}  // namespace lanelife::mpi
