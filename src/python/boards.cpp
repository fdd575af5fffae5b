// Converting, counting, turning and drawing packed boards.
#include <algorithm>

#include <lanelife/bytes.hpp>
#include <lanelife/neighbours.hpp>
#include <lanelife/transform.hpp>

#include "python/binding.hpp"
#include "render/picture.hpp"

namespace lanelife::python {
namespace {

/// The boards one above another, as the counterpart of `bytes`.
BoardView stacked(const Words& words, const auto& bytes) {
  require(words.shape(0) == bytes.shape(0) && words.shape(1) == bytes.shape(1));
  return {words.data(), {bytes.shape(2), words.shape(0) * words.shape(1)}, words.shape(2)};
}

void pack(const Array<const std::uint8_t, 3>& bytes, const Words& words) {
  if (bytes.size() == 0) return;
  pack_bytes({bytes.data(), bytes.size()}, bytes.shape(2), stacked(words, bytes));
}

void unpack(const Words& words, const Bytes& bytes) {
  if (bytes.size() == 0) return;
  unpack_bytes(stacked(words, bytes), {bytes.data(), bytes.size()}, bytes.shape(2));
}

void fill(const Words& words, std::int64_t width, const Array<const double, 1>& densities,
          std::uint64_t seed, std::uint64_t index) {
  const BatchView boards = boards_in(words, width);
  if (densities.size() == 1) return fill_soups(boards, {densities(0), seed, index});
  require(densities.size() == boards.count());
  for (std::size_t i = 0; i < boards.count(); ++i) {
    fill_soup(boards[i], {densities(i), seed, index + i});
  }
}

std::uint64_t count_alive(const Words& words, std::int64_t width) {
  return population(boards_in(words, width)[0]);
}

void count_each(const Words& words, std::int64_t width, const Array<std::int64_t, 1>& counts) {
  const BatchView boards = boards_in(words, width);
  require(counts.size() == boards.count());
  for (std::size_t i = 0; i < boards.count(); ++i) {
    counts(i) = static_cast<std::int64_t>(population(boards[i]));
  }
}

void count_neighbours(const Words& words, const std::string& rule, const Bytes& counts) {
  const Bounds bounds = bounds_of(RuleString::parse(rule));
  const BatchView boards = boards_in(words, bounds.size.width);
  require(counts.size() == boards.count() * boards.size().height * boards.size().width);
  std::uint8_t* next = counts.data();
  for (std::size_t i = 0; i < boards.count(); ++i) {
    next = std::ranges::copy(neighbour_counts(boards[i], bounds.edges), next).out;
  }
}

/// Returns the picture's height and width, and its rows of greys.
std::pair<Pair, nb::bytes> draw(const Words& words, std::int64_t width) {
  constexpr std::int64_t largest_side = 1024;
  const BoardView board = boards_in(words, width)[0];
  render::Scale scale = render::default_scale(board.size());
  scale.cells = render::cells_per_dot_to_fit(board.size(), {largest_side, largest_side});
  const render::Picture picture(Box::at({}, board.size()), scale);
  std::vector<std::uint8_t> greys;
  {
    const GilReleased released;
    picture.draw(board, [&](auto row) { greys.insert(greys.end(), row.begin(), row.end()); });
  }
  return {{picture.size().height, picture.size().width}, nb::bytes(greys.data(), greys.size())};
}

/// Defines name(words, width, arguments...), which gives the board transform(board, arguments...).
template <class... Arguments>
void define_transform(nb::module_& module, const char* name, auto transform) {
  module.def(name, [transform](const Words& words, std::int64_t width, Arguments... arguments) {
    return to_numpy([&] {
      const GilReleased released;
      return transform(boards_in(words, width)[0], arguments...);
    }());
  });
}

/// NumPy's own from_dlpack() gives a read-only array in many versions.
nb::object writable_view(const nb::ndarray<nb::device::cpu>& array) {
  using Held = nb::ndarray<nb::device::cpu>;
  const nb::capsule owner(new Held(array),
                          [](void* held) noexcept { delete static_cast<Held*>(held); });
  const std::vector<std::size_t> shape(array.shape_ptr(), array.shape_ptr() + array.ndim());
  return nb::ndarray<nb::numpy>(array.data(), array.ndim(), shape.data(), owner, array.stride_ptr(),
                                array.dtype())
      .cast();
}

}  // namespace

void define_boards(nb::module_& module) {
  module.def("draw", draw);
  module.def("pack", pack, WithoutGil());
  module.def("unpack", unpack, WithoutGil());
  module.def("fill", fill, WithoutGil());
  module.def("count_alive", count_alive, WithoutGil());
  module.def("count_each", count_each, WithoutGil());
  module.def("count_neighbours", count_neighbours, WithoutGil());
  module.def("writable_view", writable_view, nb::arg().noconvert());
  define_transform<bool>(module, "flipped", [](ConstBoardView board, bool left_right) {
    return flipped(board, left_right ? Flip::left_right : Flip::top_bottom);
  });
  define_transform<>(module, "transposed", [](ConstBoardView board) { return transposed(board); });
  define_transform<int>(module, "turned",
                        [](ConstBoardView board, int turns) { return turned(board, turns); });
  define_transform<Pair>(module, "rolled", [](ConstBoardView board, Pair offset) {
    return rolled(board, {offset.first, offset.second});
  });
}

}  // namespace lanelife::python
