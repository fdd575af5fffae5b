// What the parts of the module lanelife._native share. They work on arrays that the Python package
// has allocated, and lanelife/_native.pyi describes each function.
#pragma once

#include <chrono>
#include <cstdint>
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
#include <lanelife/bounds.hpp>
#include <lanelife/error.hpp>

namespace nb = nanobind;

namespace lanelife::python {

template <class Element, int Dimensions>
using Array = nb::ndarray<Element, nb::ndim<Dimensions>, nb::c_contig, nb::device::cpu>;

using Words = Array<std::uint64_t, 3>;  ///< Board, row, word.
using Bytes = Array<std::uint8_t, 3>;   ///< Board, row, column.
using Pair = std::pair<std::int64_t, std::int64_t>;
using Lines = std::vector<std::string>;
/// The threads, kernel, memory limit and whether to skip.
using Settings = std::tuple<int, std::string, std::uint64_t, bool>;

void define_boards(nb::module_& module);
void define_stepper(nb::module_& module);
void define_universe(nb::module_& module);

/// While the interpreter shuts down, it ends any other thread that asks for the GIL by unwinding
/// its stack, which aborts the process at the first destructor. Such a thread sleeps until the exit
/// instead, as it does from Python 3.14. Inlined into a destructor, this would abort too soon.
template <class Call>
[[gnu::noinline]] void sleep_if_ended(const Call& call) {
  struct SleepIfUnwinding {
    bool unwinding = true;
    ~SleepIfUnwinding() {
      while (unwinding) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  } guard;
  call();
  guard.unwinding = false;
}

/// In place of nb::gil_scoped_release, which is not safe in a daemon thread.
class GilReleased {
 public:
  GilReleased() = default;
  GilReleased(const GilReleased&) = delete;
  GilReleased& operator=(const GilReleased&) = delete;
  ~GilReleased() {
    sleep_if_ended([&] { PyEval_RestoreThread(thread_); });
  }

  /// Runs Python's signal handlers, and then on_progress(done) unless that is None. Returns whether
  /// none of them raised.
  [[nodiscard]] bool report(nb::handle on_progress, std::uint64_t done) const {
    bool quiet = false;
    sleep_if_ended([&] {
      PyEval_RestoreThread(thread_);
      if (PyErr_CheckSignals() == 0 && !on_progress.is_none()) {
        Py_XDECREF(PyObject_CallFunction(on_progress.ptr(), "K", 0ULL + done));
      }
      quiet = PyErr_Occurred() == nullptr;
      PyEval_SaveThread();
    });
    return quiet;
  }

 private:
  PyThreadState* thread_ = PyEval_SaveThread();
};

using WithoutGil = nb::call_guard<GilReleased>;

/// Runs `work(go_on)` without the GIL. `go_on` is a progress callback that does
/// GilReleased::report(), and what is raised there is raised here once the work has stopped.
void interruptibly(nb::handle on_progress, const auto& work) {
  {
    const GilReleased released;
    work([&](std::uint64_t done) { return released.report(on_progress, done); });
  }
  if (PyErr_Occurred() != nullptr) throw nb::python_error();
}

inline void require(bool condition) {
  if (!condition) throw Error(ErrorCode::invalid_argument, "the arrays' shapes do not match");
}

inline BatchView boards_in(const Words& words, std::int64_t width) {
  require(words.shape(2) == words_per_row(width));
  return {words.data(), {width, words.shape(1)}, words.shape(0)};
}

inline Bounds bounds_of(const RuleString& rule) { return rule.bounds.value_or(Bounds{}); }

/// EngineOptions or UniverseOptions.
template <class Options>
Options options_of(const Settings& settings) {
  Options options;
  std::tie(options.threads, options.kernel, options.max_memory, options.skip_idle) = settings;
  return options;
}

/// The words of a board, and its width.
inline std::pair<nb::object, std::int64_t> to_numpy(Board cells) {
  auto* const board = new Board(std::move(cells));
  const nb::capsule owner(board, [](void* owned) noexcept { delete static_cast<Board*>(owned); });
  const auto height = static_cast<std::size_t>(board->height());
  nb::ndarray<nb::numpy, std::uint64_t> words(board->data(), {1, height, board->stride()}, owner);
  return {words.cast(), board->width()};
}

}  // namespace lanelife::python
