// MCell's files, where the rule has two states. The "#L" lines join into RLE with no end mark:
//
//   #MCell 4.20
//   #GAME Life
//   #RULE 23/3
//   #BOARD 20x20
//   #WRAP 1
//   #L .A$..A$3A
#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "io/formats/comments.hpp"
#include "io/formats/formats.hpp"
#include "io/stream/fields.hpp"
#include "io/stream/text.hpp"
#include "runtime/memory.hpp"

namespace lanelife::io {
namespace {

class McellReader {
 public:
  McellReader(Input& input, const ReadOptions& options)
      : input_(input), options_(options), cells_(runtime::memory_limit(options.max_memory)) {}

  ParsedPattern read() && {
    for (skip_markup(input_); input_.peek() != Input::end_of_file; skip_markup(input_)) {
      if (has_tag(input_.peek_line(), "#L")) {
        input_.skip(2);
        read_cells();
      } else {
        read_setting();
      }
    }
    if (count_ != 0 || prefixed_) input_.fail("the file is cut off within a run of cells");
    state_rule();
    parsed_.pattern.cells = std::move(cells_).finish();
    const std::optional<Box> live = parsed_.pattern.cells.bounding_box();
    if (live && board_ && wraps_) {
      // As in Golly, an odd margin has its extra cell before the pattern.
      const Size size = live->size();
      const Point margin{(board_->width + 1 - size.width) / 2,
                         (board_->height + 1 - size.height) / 2};
      parsed_.corner = Bounds{*board_}.box().corner() + margin;
      if (options_.size || options_.bounds) parsed_.corner.reset();
    }
    if (live) parsed_.size = {live->right + 1, live->bottom + 1};
    return std::move(parsed_);
  }

 private:
  void read_setting() {
    Fields fields(input_);
    const Location where = fields.location();
    const std::string_view tag = fields.word();
    const auto is = [&](std::string_view name) { return equal_in_any_case(tag, name); };
    const std::string_view value = trim(fields.rest(), " \t");
    if (is("#GAME")) {
      colours_are_ages_ = equal_in_any_case(value, "Life");
      if (!colours_are_ages_ && !options_.rule && !equal_in_any_case(value, "Generations") &&
          !equal_in_any_case(value, "Larger than Life")) {
        input_.fail(where, "MCell's family of rules " + quote(value) + " is not supported",
                    ErrorCode::unsupported);
      }
    } else if (is("#RULE")) {
      rule_ = value;
      parsed_.where = fields.location();
      parsed_.rule.emplace(rule_, parsed_.where);
      check_rule(parsed_, input_, options_);
    } else if (is("#BOARD")) {
      const auto width = fields.number<std::int64_t>("the width", 1, INT32_MAX);
      fields.expect("x");
      board_ = {width, fields.number<std::int64_t>("the height", 1, INT32_MAX)};
    } else if (is("#WRAP")) {
      wraps_ = fields.number("#WRAP", 0, 1) == 1;
    } else if (is("#DIV") && value.find("act=1") != std::string_view::npos) {
      input_.warn(where, "MCell's diversities, which change cells during a run, were ignored");
    } else if (!tag.starts_with('#') && (started_ || !is_title(fields.line()))) {
      input_.fail(where, "expected a line that starts with '#', found " + quote(fields.line()));
    } else if (is("#MCell")) {
      started_ = true;
    } else if (!is("#SPEED") && !is("#CCOLORS") && !is("#COLORING") && !is("#PALETTE")) {
      keep_comment(fields.line(), parsed_, input_);
    }
  }

  void state_rule() {
    if (!board_ || !wraps_) return;
    parsed_.rule.emplace(rule_ + (*wraps_ ? ":T" : ":P") + std::to_string(board_->width) + "," +
                             std::to_string(board_->height),
                         parsed_.where);
  }

  void read_cells() {
    for (input_.skip_blanks(); input_.peek() != Input::end_of_file && !is_line_break(input_.peek());
         input_.skip_blanks()) {
      read_symbol(input_.peek());
      input_.skip();
    }
  }

  /// 'A' to 'X' are the states 1 to 24, and 'a' to 'j' before one add multiples of 24.
  void read_symbol(int symbol) {
    const bool alive = symbol >= 'A' && symbol <= 'X';
    if (prefixed_ && !alive) input_.fail("expected 'A' to 'X', found " + describe_byte(symbol));
    if (is_digit(symbol)) {
      count_ = count_ * 10 + (symbol - '0');
      if (count_ > INT32_MAX) input_.fail("the count is too large");
      return;
    }
    const bool high_state = std::exchange(prefixed_, symbol >= 'a' && symbol <= 'j');
    if (prefixed_) return;
    const std::int64_t count = std::max<std::int64_t>(std::exchange(count_, 0), 1);
    if (alive) {
      if ((high_state || symbol != 'A') && !colours_are_ages_) {
        input_.fail(input_.location(), "this cell belongs to a pattern with more than two states",
                    ErrorCode::unsupported);
      }
      input_.at(input_.location(), [&] { cells_.add_run(next_, count); });
    } else if (symbol != '.' && symbol != '$') {
      input_.fail("expected a count, '.', 'A' or '$', found " + describe_byte(symbol));
    }
    next_ = symbol == '$' ? Point{0, next_.y + count} : Point{next_.x + count, next_.y};
    if (std::max(next_.x, next_.y) > max_coordinate) input_.fail("the cell lies beyond 2^62");
  }

  Input& input_;
  const ReadOptions& options_;
  ParsedPattern parsed_{.size_is_measured = true};
  CellSet::Builder cells_;
  std::string rule_;
  std::optional<Size> board_;
  std::optional<bool> wraps_;
  bool started_ = false;          // "#MCell" has come, so there are no more titles.
  bool colours_are_ages_ = true;  // As in the family "Life", where every state but 0 is alive.
  Point next_;
  std::int64_t count_ = 0;
  bool prefixed_ = false;
};

}  // namespace

ParsedPattern read_mcell(Input& input, const ReadSettings& options) {
  return McellReader(input, options).read();
}

}  // namespace lanelife::io
