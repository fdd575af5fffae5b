// The module lanelife._native, which works on arrays that the Python package has allocated.
// lanelife/_native.pyi describes each function.
#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <lanelife/batch.hpp>
#include <lanelife/bytes.hpp>
#include <lanelife/io.hpp>
#include <lanelife/memory.hpp>
#include <lanelife/neighbours.hpp>
#include <lanelife/settle.hpp>
#include <lanelife/version.hpp>

#include "render/picture.hpp"
#include "rule/bounds.hpp"

namespace nb = nanobind;

namespace lanelife::python {
namespace {

template <class Element, int Dimensions>
using Array = nb::ndarray<Element, nb::ndim<Dimensions>, nb::c_contig, nb::device::cpu>;

using Words = Array<std::uint64_t, 3>;  ///< Board, row, word.
using Bytes = Array<std::uint8_t, 3>;   ///< Board, row, column.
using Pair = std::pair<std::int64_t, std::int64_t>;
using Lines = std::vector<std::string>;
/// A pattern's rule string, top left corner, generation, name, author and comments.
using Header = std::tuple<std::string, Pair, std::uint64_t, std::string, std::string, Lines>;

/// While the interpreter shuts down, it ends any other thread that asks for the GIL by unwinding
/// its stack, which aborts the process at the first destructor. Such a thread sleeps until the exit
/// instead, as it does from Python 3.14. Inlined into a destructor, this would abort too soon.
[[gnu::noinline]] void take_gil(PyThreadState* thread) {
  struct SleepIfUnwinding {
    bool unwinding = true;
    ~SleepIfUnwinding() {
      while (unwinding) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  } guard;
  PyEval_RestoreThread(thread);
  guard.unwinding = false;
}

/// In place of nb::gil_scoped_release, which is not safe in a daemon thread.
class GilReleased {
 public:
  GilReleased() = default;
  GilReleased(const GilReleased&) = delete;
  GilReleased& operator=(const GilReleased&) = delete;
  ~GilReleased() { take_gil(thread_); }

  /// Runs Python's signal handlers, and returns whether none raised.
  [[nodiscard]] bool check_signals() const {
    take_gil(thread_);
    const bool quiet = PyErr_CheckSignals() == 0;
    PyEval_SaveThread();
    return quiet;
  }

 private:
  PyThreadState* thread_ = PyEval_SaveThread();
};

void require(bool condition) {
  if (!condition) throw Error(ErrorCode::invalid_argument, "the arrays' shapes do not match");
}

BatchView boards_in(const Words& words, std::int64_t width) {
  require(words.shape(2) == words_per_row(width));
  return {words.data(), {width, words.shape(1)}, words.shape(0)};
}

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

void fill(const Words& words, std::int64_t width, double density, std::uint64_t seed,
          std::uint64_t index) {
  fill_soups(boards_in(words, width), {.density = density, .seed = seed, .index = index});
}

std::uint64_t count_alive(const Words& words, std::int64_t width) {
  return population(boards_in(words, width)[0]);
}

Bounds bounds_of(const RuleString& rule) { return rule.bounds.value_or(Bounds{}); }

void count_neighbours(const Words& words, const std::string& rule, const Bytes& counts) {
  const Bounds bounds = bounds_of(RuleString::parse(rule));
  const BatchView boards = boards_in(words, bounds.size.width);
  require(counts.size() == boards.count() * boards.size().height * boards.size().width);
  std::uint8_t* next = counts.data();
  for (std::size_t i = 0; i < boards.count(); ++i) {
    next = std::ranges::copy(neighbour_counts(boards[i], bounds.edges), next).out;
  }
}

std::pair<std::string, std::optional<Pair>> parse_rule(const std::string& text) {
  const RuleString rule = RuleString::parse(text);
  if (!rule.bounds) return {to_string(rule), std::nullopt};
  return {to_string(rule), Pair{rule.bounds->size.height, rule.bounds->size.width}};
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

/// Runs `work(go_on)` without the GIL. `go_on` is a progress callback that runs Python's signal
/// handlers, and what one of them raises is raised here once the work has stopped.
void interruptibly(const auto& work) {
  {
    const GilReleased released;
    work([&](std::uint64_t /*progress*/) { return released.check_signals(); });
  }
  if (PyErr_Occurred() != nullptr) throw nb::python_error();
}

/// An Engine for one board, or a BatchEngine for any other number.
class Stepper {
 public:
  Stepper(const Words& words, const std::string& rule_string, int threads)
      : Stepper(words, RuleString::parse(rule_string), threads) {}

  void step(std::uint64_t generations) {
    interruptibly([&](const auto& go_on) {
      if (batch_engine_) {
        batch_engine_->step(boards_, generations, {.on_progress = go_on});
        return;
      }
      const auto note_progress = [&](std::uint64_t done) { return go_on(done_ = done); };
      engine_->step(boards_[0], generations, {.on_progress = note_progress});
    });
  }

  void settle(std::uint64_t max_steps, const Array<std::int64_t, 2>& results) {
    require(results.shape(0) == 2 && results.shape(1) == boards_.count());
    std::vector<std::optional<Cycle>> cycles;
    interruptibly([&](const auto& go_on) {
      if (batch_engine_) {
        cycles = batch_engine_->settle(boards_, max_steps, {.on_progress = go_on});
      } else {
        const SettleOptions options{.max_steps = max_steps, .on_progress = go_on};
        cycles.push_back(lanelife::settle(*engine_, boards_[0], options));
      }
    });
    for (std::size_t i = 0; i < cycles.size(); ++i) {
      results(0, i) = cycles[i] ? static_cast<std::int64_t>(cycles[i]->transient) : -1;
      results(1, i) = cycles[i] ? static_cast<std::int64_t>(cycles[i]->period) : -1;
    }
  }

  [[nodiscard]] std::uint64_t done() const { return done_; }

 private:
  Stepper(const Words& words, const RuleString& rule, int threads)
      : words_(words), boards_(boards_in(words, bounds_of(rule).size.width)) {
    const EngineOptions options{
        .rule = rule.rule, .edges = bounds_of(rule).edges, .threads = threads};
    if (boards_.count() == 1) {
      engine_.emplace(options);
    } else {
      batch_engine_.emplace(options);
    }
  }

  Words words_;  ///< Keeps the boards' memory alive.
  BatchView boards_;
  std::optional<Engine> engine_;
  std::optional<BatchEngine> batch_engine_;
  std::uint64_t done_ = 0;
};

io::WarningHandler collect_in(Lines& warnings) {
  return [&warnings](const std::string& message) { warnings.push_back(message); };
}

nb::object to_numpy(Board cells) {
  auto* const board = new Board(std::move(cells));
  const nb::capsule owner(board, [](void* owned) noexcept { delete static_cast<Board*>(owned); });
  const auto height = static_cast<std::size_t>(board->height());
  return nb::ndarray<nb::numpy, std::uint64_t>(board->data(), {1, height, board->stride()}, owner)
      .cast();
}

nb::tuple load(const nb::bytes& path, std::optional<Pair> shape, std::optional<std::string> rule,
               std::optional<std::string> input_format, std::optional<std::string> live_symbols,
               std::optional<bool> invert, std::optional<std::int64_t> cell_pixels) {
  io::Interpretation interpretation;
  if (input_format) interpretation.set_input_format(*input_format);
  if (live_symbols) interpretation.set_live_symbols(*live_symbols);
  if (invert) interpretation.set_invert(*invert);
  if (cell_pixels) interpretation.set_cell_pixels(*cell_pixels);
  Lines warnings;
  io::ReadOptions options{.on_warning = collect_in(warnings)};
  if (shape) options.size = Size{shape->second, shape->first};
  if (rule) {
    const RuleString parsed = RuleString::parse(*rule);
    options.rule = parsed.rule;
    options.bounds = parsed.bounds;
  }
  const std::filesystem::path file = path.c_str();
  Header header;
  Board board = [&] {
    const GilReleased released;
    io::Pattern pattern = io::load(file, options, interpretation);
    const Box window = window_around(pattern.bounds, pattern.cells.bounding_box());
    const std::string rule_string = to_string(RuleString{pattern.rule, pattern.bounds});
    header = {rule_string,    {window.left, window.top}, pattern.generation, pattern.name,
              pattern.author, pattern.comments};
    return std::move(pattern.cells).to_board(window);
  }();
  const std::int64_t width = board.width();
  return nb::make_tuple(to_numpy(std::move(board)), width, header, warnings);
}

Lines save(const nb::bytes& path, const Words& words, std::int64_t width, const Header& header) {
  const std::filesystem::path file = path.c_str();
  const GilReleased released;
  const auto& [rule_string, corner, generation, name, author, comments] = header;
  const RuleString rule = RuleString::parse(rule_string);
  const io::Pattern pattern{
      .cells = CellSet(Board(boards_in(words, width)[0]), {corner.first, corner.second}),
      .rule = rule.rule,
      .bounds = bounds_of(rule),
      .generation = generation,
      .name = name,
      .author = author,
      .comments = comments};
  Lines warnings;
  io::save(file, pattern, {.on_warning = collect_in(warnings)});
  return warnings;
}

void translate_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    PyObject* type = PyExc_ValueError;
    if (error.code() == ErrorCode::memory_limit) type = PyExc_MemoryError;
    if (error.code() == ErrorCode::io) type = PyExc_OSError;
    const auto message = nb::steal(PyUnicode_FromFormat("%s", error.what()));  // Takes bad UTF-8.
    if (!message) return;
    const bool has_errno = type == PyExc_OSError && error.system_code() != 0;
    const nb::tuple arguments =
        has_errno ? nb::make_tuple(error.system_code(), message) : nb::make_tuple(message);
    PyErr_SetObject(type, arguments.ptr());
  }
}

void define(nb::module_& module) {
  using WithoutGil = nb::call_guard<GilReleased>;
  nb::set_leak_warnings(false);  // A daemon thread keeps its objects past the exit.
  nb::register_exception_translator(translate_error);

  module.attr("version") = std::string(version());
  module.attr("default_max_steps") = default_max_steps;
  module.def("memory_limit", default_memory_limit);
  module.def("parse_rule", parse_rule);
  module.def("draw", draw);
  module.def("pack", pack, WithoutGil());
  module.def("unpack", unpack, WithoutGil());
  module.def("fill", fill, WithoutGil());
  module.def("count_alive", count_alive, WithoutGil());
  module.def("count_neighbours", count_neighbours, WithoutGil());
  module.def("load", load, nb::arg("path"), nb::arg("shape").none(), nb::arg("rule").none(),
             nb::arg("input_format").none(), nb::arg("live_symbols").none(),
             nb::arg("invert").none(), nb::arg("cell_pixels").none());
  module.def("save", save);
  nb::class_<Stepper>(module, "Stepper")
      .def(nb::init<const Words&, const std::string&, int>())
      .def("step", &Stepper::step)
      .def("settle", &Stepper::settle)
      .def_prop_ro("done", &Stepper::done);
}

}  // namespace
}  // namespace lanelife::python

NB_MODULE(_native, module) { lanelife::python::define(module); }
