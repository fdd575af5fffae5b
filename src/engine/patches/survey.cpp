#include "engine/patches/survey.hpp"

#include <algorithm>
#include <array>

#include "board/bits.hpp"

namespace lanelife::engine {

using kernel::Word;

Survey survey(const Workshop& workshop, ConstBoardView board) {
  constexpr int fewest_samples = 8;
  constexpr int most_samples = 64;
  const kernel::Kernel& kernel = *workshop.entry.kernel;
  const std::ptrdiff_t lanes = kernel.lanes;

  // A sample is as large as a patch with its halo. Its outer two cells go stale.
  const std::int64_t width = std::min<std::int64_t>(board.width(), 64);
  const std::int64_t rows = std::min<std::int64_t>(board.height(), kernel::patch_column_rows);
  if (std::min(width, rows) < kernel::patch_halo) return {1, 1};  // Too thin to tell.
  const Word inner = bits::low_mask(width - 4) << 2;
  alignas(64) std::array<std::array<Word, kernel::patch_column_rows * kernel::most_lanes>, 3>
      columns;

  int samples = 0;
  int occupied = 0;
  int awake = 0;
  while (samples < fewest_samples || (samples < most_samples && awake < samples)) {
    for (std::ptrdiff_t lane = 0; lane < lanes; ++lane, ++samples) {
      // A lattice that spreads its first few points as well as all of them.
      const auto spread = [&](int step, std::int64_t room) {
        return room / most_samples * (samples * step % most_samples) +
               room % most_samples * (samples * step % most_samples) / most_samples;
      };
      const Point corner{spread(39, board.width() - width), spread(47, board.height() - rows)};
      Word any = 0;
      for (std::int64_t y = 0; y < rows; ++y) {
        any |= columns[0][y * lanes + lane] = bits::read(board.row(corner.y + y), corner.x, width);
      }
      occupied += any != 0 ? 1 : 0;
    }
    for (int generation = 1; generation <= 2; ++generation) {
      workshop.sweeps.words({columns[generation - 1].data() + generation * lanes, lanes,
                             columns[generation].data() + generation * lanes, lanes, 1,
                             rows - 2 * generation});
    }
    std::array<Word, kernel::most_lanes> changes{};
    kernel.find_changes(columns[0].data() + 2 * lanes, columns[2].data() + 2 * lanes, rows - 4,
                        changes.data());
    for (const Word changed : changes) awake += (changed & inner) != 0 ? 1 : 0;
  }
  return {1.0 * occupied / samples, 1.0 * awake / samples};
}

}  // namespace lanelife::engine
