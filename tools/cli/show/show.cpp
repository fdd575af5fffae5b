#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>

#include <fmt/format.h>

#include <lanelife/error.hpp>
#include <lanelife/history.hpp>
#include <lanelife/universe.hpp>

#include "tools/cli/commands.hpp"
#include "tools/cli/show/frame.hpp"
#include "tools/common/command.hpp"
#include "tools/common/console.hpp"
#include "tools/common/input_arguments.hpp"
#include "tools/common/terminal.hpp"

namespace lanelife::cli {
namespace {

/// Equal for equal cells.
std::uint64_t fingerprint(const CellSet& cells, const Bounds& bounds) {
  if (const std::optional<ConstBoardView> board = cells.view(bounds.box())) return hash(*board);
  std::uint64_t sum = 0;
  cells.for_each_run([&](Point first, std::int64_t length) {
    const std::array run{first.x, first.y, length};
    sum += std::hash<std::string_view>()({reinterpret_cast<const char*>(run.data()), sizeof run});
  });
  return sum;
}

/// The generations that `show` goes through: so many steps, or else until the world repeats.
class Playback {
 public:
  Playback(Universe& universe, std::optional<std::uint64_t> steps)
      : universe_(universe), steps_(steps) {
    if (steps) return;
    try {
      repeats_.emplace(universe);
    } catch (const Error& error) {
      throw Error(error.code(), error.what() + std::string("; with --steps it looks for none"));
    }
    look_for_repeat();
  }

  [[nodiscard]] const Universe& universe() const { return universe_; }
  [[nodiscard]] bool ended() const { return cycle_ || done_ == steps_; }
  /// "generation 2  population 3  period 2 from generation 0"
  [[nodiscard]] std::string caption() const {
    const std::uint64_t generation = universe_.generation();
    std::string text =
        fmt::format("generation {}  population {}", generation, universe_.population());
    if (!cycle_) return text;
    return fmt::format("{}  period {} from generation {}", text, cycle_->period,
                       generation - done_ + cycle_->transient);
  }

  /// By at least one generation and at most `most`: a slow world goes less far, to answer in time.
  void advance(std::uint64_t most) {
    done_ += universe_.step(steps_ ? std::min(most, *steps_ - done_) : most,
                            {.on_progress = [](std::uint64_t /*done*/) { return false; }});
    if (repeats_) look_for_repeat();
  }

 private:
  // The detector repeats the whole run again, which would pause the display for ever longer. So it
  // is asked only once a frame seems to have been seen before.
  void look_for_repeat() {
    if (fingerprints_.insert(fingerprint(universe_.cells(), universe_.bounds())).second) return;
    cycle_ = repeats_->cycle_by(done_);
  }

  Universe& universe_;
  std::optional<std::uint64_t> steps_;
  std::uint64_t done_ = 0;
  std::optional<RepeatDetector> repeats_;
  std::unordered_set<std::uint64_t> fingerprints_;  // Of the frames so far.
  std::optional<Cycle> cycle_;
};

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr int most_plain_frames = 1000;
constexpr Size largest_plain_frame{4096, 4096};  // In dots.
constexpr double most_frames_a_second = 40;
// In generations a second.
constexpr double usual_speed = 10;
constexpr double least_speed = 0.1;
constexpr double most_speed = 1e9;

struct ShowArguments {
  InputArguments input;
  std::optional<std::uint64_t> steps;
  std::optional<Style> style;
  std::optional<Box> window;
  double speed = usual_speed;
};

Style parse_style(std::string_view text) {
  if (text == "text") return Style::text;
  if (text == "blocks") return Style::blocks;
  if (text == "braille") return Style::braille;
  refuse_value(text, "text, blocks or braille");
}

std::string caption(const Playback& playback, const Framing& framing) {
  const std::int64_t scale = framing.view.cells_per_dot;
  return playback.caption() + (scale > 1 ? fmt::format("  scale 1:{}", scale) : "");
}

std::string corner_of(const Framing& framing) {
  return "  corner " + to_string(framing.view.window.corner());
}

std::string joined(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text.append(line) += '\n';
  return text;
}

void print_frames(Playback& playback, const ShowArguments& arguments) {
  const Bounds& bounds = playback.universe().bounds();
  std::optional<Box> window;
  for (std::uint64_t frames = 1;; ++frames) {
    window = arguments.window
                 ? *arguments.window
                 : render::grown_window(bounds, window, playback.universe().bounding_box());
    const Framing framing{
        {*window, render::cells_per_dot_to_fit(window->size(), largest_plain_frame)},
        arguments.style.value_or(Style::text)};
    const std::string place = bounds.finite() && !arguments.window ? "" : corner_of(framing);
    const std::string frame = fmt::format("{}{}\n{}\n", caption(playback, framing), place,
                                          joined(frame_lines(playback.universe(), framing)));
    if (!print_while_read(frame) || playback.ended()) return;
    if (!arguments.steps && frames == most_plain_frames) {
      return report(fmt::format("stopped after {} frames; --steps N shows more", frames));
    }
    playback.advance(1);
  }
}

class Player {
 public:
  Player(Playback& playback, const ShowArguments& arguments)
      : playback_(playback),
        fitter_(playback.universe().bounds(), arguments.style, arguments.window),
        paused_(arguments.speed == 0),
        speed_(paused_ ? usual_speed : std::clamp(arguments.speed, least_speed, most_speed)) {}

  /// Returns the last frame.
  std::string play() {
    draw();
    while (!playback_.ended()) {
      const std::optional<char> key = terminal_.wait_for_key(paused_ ? Seconds(1) : time_left());
      if (key == 'q' || key == 'Q') break;
      if (key) press(arrow_as_letter(*key));
      const bool due = !paused_ && time_left() <= Seconds(0);
      if (due) advance(static_cast<std::uint64_t>(stride()));
      if (key || due || terminal_.needs_drawing()) draw();
    }
    return last_frame_;
  }

 private:
  /// Generations to a frame.
  [[nodiscard]] double stride() const { return std::ceil(speed_ / most_frames_a_second); }
  [[nodiscard]] Seconds time_left() const {
    return Seconds(stride() / speed_) - (Clock::now() - advanced_at_);
  }

  void advance(std::uint64_t generations) {
    advanced_at_ = Clock::now();
    playback_.advance(generations);
  }

  /// An arrow key sends an escape, `[` or `O`, and a letter from A to D.
  char arrow_as_letter(char key) {
    const bool ends_sequence = last_keys_ == "\x1b[" || last_keys_ == "\x1bO";
    last_keys_ = {last_keys_.back(), key};
    return ends_sequence && 'A' <= key && key <= 'D' ? std::string_view("kjlh")[key - 'A'] : key;
  }

  void press(char key) {
    if (key == 'h') fitter_.pan({-1, 0});
    if (key == 'l') fitter_.pan({1, 0});
    if (key == 'k') fitter_.pan({0, -1});
    if (key == 'j') fitter_.pan({0, 1});
    if (key == 'i') fitter_.zoom_in();
    if (key == 'o') fitter_.zoom_out();
    if (key == 'f') fitter_.follow_cells();
    if (key == ' ') paused_ = !paused_;
    if ((key == '+' || key == '=') && speed_ * 2 <= most_speed) speed_ *= 2;
    if (key == '-' && speed_ / 2 >= least_speed) speed_ /= 2;
    if (key == 'n' || key == '.') {
      paused_ = true;
      advance(1);
    }
  }

  void draw() {
    const Size screen = Terminal::size();
    // A line each for the caption and the keys, unless the picture would get none.
    const Size room{screen.width, std::max<std::int64_t>(screen.height - 2, 1)};
    const Framing framing = fitter_.fit(playback_.universe(), room);
    std::vector<std::string> lines = frame_lines(playback_.universe(), framing);
    const std::string about =
        caption(playback_, framing) + (fitter_.follows_cells() ? "" : corner_of(framing));
    last_frame_ = joined(lines) + about + "\n";

    const std::string keys =
        fmt::format("space {}  n step  +/- speed {:g}/s  q quit  arrows pan  i/o zoom  f fit",
                    paused_ ? "resume" : "pause", speed_);
    for (const std::string& line : {about, keys}) {
      if (std::ssize(lines) < screen.height) lines.push_back(line.substr(0, screen.width));
    }
    terminal_.draw(lines, screen);
  }

  Playback& playback_;
  ScreenFitter fitter_;
  bool paused_;
  double speed_;
  Terminal terminal_;
  Clock::time_point advanced_at_ = Clock::now();
  std::string last_frame_;
  std::string last_keys_ = "  ";  ///< Two of them.
};

ExitStatus show(const ShowArguments& arguments) {
  exit_on_interrupt();
  jobs::Simulation simulation = start_simulation(arguments.input);
  Playback playback(simulation.universe(), arguments.steps);
  if (output_is_screen()) {
    // The screen is given back first, so that the last frame stays in sight.
    const std::string last_frame = Player(playback, arguments).play();
    print(last_frame);
  } else {
    print_frames(playback, arguments);
  }
  return ExitStatus::done;
}

}  // namespace

Command show_command() {
  const auto arguments = std::make_shared<ShowArguments>();
  return {
      .name = "show",
      .summary = "Watch a pattern or a soup in the terminal, until it repeats",
      .examples = {"lanelife show patterns/gosper-gun.rle --steps 150",
                   "lanelife show --soup 0.3 --size 100x60 --steps 200 --speed 20",
                   "lanelife show patterns/glider.rle --size 6x6"},
      .options = with_input_options(
          arguments->input,
          {{"--steps", "N", "Show this many generations more, whether or not they repeat",
            store(arguments->steps, parse_count)},
           {"--speed", "N", "Generations a second on a terminal; 0 starts paused (default: 10)",
            store(arguments->speed, parse_amount)},
           {"--style", "STYLE", "text, blocks or braille (default: the first of these that fits)",
            store(arguments->style, parse_style)},
           {"--window", "X,Y,WxH", "Show these cells, from the left and top (default: all)",
            store(arguments->window, parse_window)}}),
      .run = [arguments] { return show(*arguments); },
  };
}

}  // namespace lanelife::cli
