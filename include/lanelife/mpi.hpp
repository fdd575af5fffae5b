// A board that is split into bands of rows, one for each MPI rank. Link lanelife::mpi.
//
// The caller starts MPI, with MPI_THREAD_FUNNELED or more, and ends it once every Universe is gone.
// Where MPI grants less, a rank starts no threads, and does not step while its halos travel.
#pragma once

#include <mpi.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <lanelife/export.h>
#include <lanelife/engine.hpp>
#include <lanelife/io.hpp>
#include <lanelife/soup.hpp>

LANELIFE_BEGIN_EXPORTS
namespace lanelife::mpi {

/// For one rank. Ranks may differ in all of these.
struct Options {
  std::string kernel{};  ///< A name from kernels(), or empty for default_kernel().
  int threads = 1;       ///< 0 is one for each core that the process may use.
  /// For the band and working memory together. 0 is default_memory_limit().
  std::uint64_t max_memory = 0;
  bool skip_idle = true;
};

/// A plain torus, or a board with dead edges. What is marked collective must be called by all
/// ranks, in the same order and with the same arguments. If it fails on any, all throw the same
/// Error.
class Universe {
 public:
  /// Collective, as is the destructor. Each rank keeps its own rows of the pattern, and a duplicate
  /// of the communicator.
  Universe(MPI_Comm communicator, const io::Pattern& pattern, const Options& options = {});

  /// Collective. Of a P4 file that fills its bounds, each rank reads only its own rows. Any other
  /// file is read by rank 0, which hears the warnings, and all of its live cells go to every rank.
  static Universe load(MPI_Comm communicator, const std::filesystem::path& path,
                       const io::ReadOptions& reading = {}, const Options& options = {});
  static Universe load(MPI_Comm communicator, const std::filesystem::path& path,
                       const io::ReadOptions& reading, const Options& options,
                       const io::Interpretation& interpretation);

  Universe(Universe&& other) noexcept;
  Universe& operator=(Universe&& other) noexcept;
  ~Universe();

  /// Collective. Writes a P4 file. One at `path` stays whole until every rank's rows are on disk.
  void save(const std::filesystem::path& path) const;

  /// Collective. The cells of lanelife::soup() for the whole board.
  void fill_soup(const SoupOptions& options = {});

  /// Collective. Returns the generations done. `on_progress` is called after each exchange of
  /// halos, and stops all ranks if it returns false on any. After an error the cells are
  /// unspecified.
  std::uint64_t step(std::uint64_t generations = 1, const StepOptions& options = {});

  /// Both are collective, and cover the whole board. The box is in Golly's coordinates.
  [[nodiscard]] std::uint64_t population() const;
  [[nodiscard]] std::optional<Box> bounding_box() const;

  /// This rank's rows, to read or edit. Where ranks outnumber rows, the last ranks have none.
  [[nodiscard]] std::optional<BoardView> band();
  /// The band's top row, counted from 0 at the top of the board.
  [[nodiscard]] std::int64_t first_row() const;

  [[nodiscard]] std::uint64_t generation() const;
  [[nodiscard]] const Rule& rule() const;
  [[nodiscard]] const Bounds& bounds() const;
  /// Both are this rank's.
  [[nodiscard]] std::string_view kernel() const;
  [[nodiscard]] int threads() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lanelife::mpi
LANELIFE_END_EXPORTS
