#include <lanelife/io.hpp>

#include "io/formats/formats.hpp"
#include "io/stream/text.hpp"

namespace lanelife::io {

struct Interpretation::State {
  std::optional<std::string> input_format;
  std::optional<std::string> live_symbols;
  std::optional<bool> invert;
  std::optional<std::int64_t> cell_pixels;
};

/// Copies share a state, so each change makes a new one.
Interpretation::State& Interpretation::edit() {
  const auto changed = std::make_shared<State>(state_ ? *state_ : State{});
  state_ = changed;
  return *changed;
}

Interpretation& Interpretation::set_input_format(std::string_view name) {
  const std::string_view known = input_format_named(name).name;
  edit().input_format = known;
  return *this;
}

Interpretation& Interpretation::set_live_symbols(std::string_view symbols) {
  if (symbols.empty() || printable(symbols) != symbols || has_any_of(symbols, " ,;\"!")) {
    throw Error(ErrorCode::invalid_argument,
                "expected live symbols such as X or @#, with no blank, comma, semicolon, quote or "
                "'!', not " +
                    quote(symbols));
  }
  edit().live_symbols = symbols;
  return *this;
}

Interpretation& Interpretation::set_invert(bool invert) {
  edit().invert = invert;
  return *this;
}

Interpretation& Interpretation::set_cell_pixels(std::int64_t pixels) {
  if (pixels < 1 || pixels > INT32_MAX) {
    throw Error(ErrorCode::invalid_argument, "a cell must be from 1 to 2147483647 pixels wide");
  }
  edit().cell_pixels = pixels;
  return *this;
}

std::optional<std::string> Interpretation::input_format() const {
  return state_ ? state_->input_format : std::nullopt;
}

std::optional<std::string> Interpretation::live_symbols() const {
  return state_ ? state_->live_symbols : std::nullopt;
}

std::optional<bool> Interpretation::invert() const {
  return state_ ? state_->invert : std::nullopt;
}

std::optional<std::int64_t> Interpretation::cell_pixels() const {
  return state_ ? state_->cell_pixels : std::nullopt;
}

}  // namespace lanelife::io
