// Lists of births and survivals, by count, by Hensel's letters or by range.
#include <array>
#include <bit>
#include <cstddef>
#include <utility>

#include "rule/counts.hpp"
#include "rule/hensel.hpp"
#include "rule/notation.hpp"

namespace lanelife::notation {
namespace {

using hensel::all_letters;
using hensel::Letters;

/// For each count of live neighbours, the arrangements that are listed.
using List = std::array<Letters, 9>;

struct Lists {
  List birth{};
  List survival{};
};

/// The letter of a neighbourhood. V and H rules have no letters, so there it is all of its count's.
Letters arrangement(unsigned cells, unsigned neighbours) {
  return neighbours == moore_neighbours ? hensel::letter_of[cells]
                                        : all_letters[live_cells_in[cells & neighbours]];
}

Rule::Table table_of(const Lists& lists, unsigned neighbours) {
  Rule::Table table;
  for (unsigned cells = 0; cells < table.size(); ++cells) {
    const List& list = (cells & centre_cell) != 0 ? lists.survival : lists.birth;
    table[cells] = (list[live_cells_in[cells & neighbours]] & arrangement(cells, neighbours)) != 0;
  }
  return table;
}

std::optional<Lists> lists_of(const Rule& rule, unsigned neighbours) {
  Lists lists;
  for (unsigned cells = 0; cells < rule.table().size(); ++cells) {
    if (!rule.table()[cells]) continue;
    List& list = (cells & centre_cell) != 0 ? lists.survival : lists.birth;
    list[live_cells_in[cells & neighbours]] |= arrangement(cells, neighbours);
  }
  return table_of(lists, neighbours) == rule.table() ? std::optional(lists) : std::nullopt;
}

std::string spell(Letters letters) {
  std::string text(hensel::alphabet);
  std::erase_if(text, [&](char name) { return (hensel::letter(name) & letters) == 0; });
  return text;
}

/// Reads  [B|S] list [/] [B|S] list [V|H],  where a list is any number of  digit [[-] letters].
class ListParser {
 public:
  explicit ListParser(const RuleText& text) : text_(text), symbols_(text.lower_case()) {
    if (symbols_.ends_with('v')) neighbours_ = von_neumann_neighbours;
    if (symbols_.ends_with('h')) neighbours_ = hexagonal_neighbours;
    if (neighbours_ != moore_neighbours) symbols_.remove_suffix(1);
  }

  Rule parse() {
    const char first_label = take_label();
    const List first = take_list();
    const bool slash = accept('/') || accept('_');  // File names use '_'.
    if (!slash && first_label == none) fail("expected B, S or '/', as in B3/S23 or 23/3");
    if (first_label != none && peek() == first_label) fail("that list was already given");
    const char second_label = take_label();
    const List second = take_list();
    if (next_ < symbols_.size()) {
      fail(peek() == 'v' || peek() == 'h' ? "V or H must come last"
                                          : "expected a count of neighbours, as in B3/S23");
    }
    const bool birth_first = first_label == 'b' || second_label == 's';
    return Rule(table_of(birth_first ? Lists{first, second} : Lists{second, first}, neighbours_));
  }

 private:
  static constexpr char none = '\0';

  [[nodiscard]] char peek() const { return next_ < symbols_.size() ? symbols_[next_] : none; }

  bool accept(char symbol) {
    if (peek() != symbol) return false;
    ++next_;
    return true;
  }

  [[noreturn]] void fail(const std::string& cause) const { text_.fail_at(next_, cause); }

  char take_label() {
    const char label = peek();
    return accept('b') || accept('s') ? label : none;
  }

  List take_list() {
    enum class Form { absent, whole, only, except };
    std::array<Form, 9> forms{};
    List list{};
    while (peek() >= '0' && peek() <= '9') {
      const std::size_t start = next_;
      const int count = peek() - '0';
      const int most = std::popcount(neighbours_);
      if (count > most) fail("a cell has only " + std::to_string(most) + " neighbours");
      ++next_;

      const bool except = accept('-');
      const Letters letters = take_letters(count);
      if (except && letters == 0) fail("expected a letter after '-'");
      const Form form = except ? Form::except : letters == 0 ? Form::whole : Form::only;
      // "22a" and "2-a2-c" could be read as a union or as a correction, which differ.
      const Form earlier = std::exchange(forms[count], form);
      if (earlier != Form::absent && (earlier != form || except)) {
        text_.fail_at(start, "that count was already given in another way");
      }
      list[count] |= form == Form::only ? letters : all_letters[count] & ~letters;
    }
    return list;
  }

  Letters take_letters(int count) {
    if (neighbours_ == hexagonal_neighbours && (peek() == 'o' || peek() == 'm' || peek() == 'p')) {
      text_.fail(ErrorCode::unsupported,
                 "is an isotropic hexagonal rule, whose letters cannot be read: give it as a MAP");
    }
    Letters letters = 0;
    for (; hensel::letter(peek()) != 0; ++next_) {
      if (neighbours_ != moore_neighbours) fail("a rule that ends in V or H takes no letters");
      if (count == 0 || count == 8) fail("0 and 8 take no letters");
      if ((hensel::letter(peek()) & all_letters[count]) == 0) {
        fail("the letters of " + std::to_string(count) + " are " + spell(all_letters[count]));
      }
      letters |= hensel::letter(peek());
    }
    return letters;
  }

  const RuleText& text_;
  std::string_view symbols_;
  std::size_t next_ = 0;
  unsigned neighbours_ = moore_neighbours;
};

/// Reads  r1,c(0|1|2),[m(0|1),]s ranges,b ranges[,n(m|n|h)],  where a range is  n, n-m or n..m.
class RangeParser {
 public:
  explicit RangeParser(const RuleText& text) : text_(text), rest_(text.lower_case()) {}

  Rule parse() {
    if (!accept("r1,c0,") && !accept("r1,c1,") && !accept("r1,c2,")) {
      text_.refuse("a Larger than Life rule");
    }
    const bool counts_centre = !accept("m0,") && accept("m1,");
    const unsigned survival = take_ranges("s");
    const unsigned birth = take_ranges("b");
    unsigned neighbours = moore_neighbours;
    if (rest_ == "nn") {
      neighbours = von_neumann_neighbours;
    } else if (rest_ == "nh") {
      neighbours = hexagonal_neighbours;
    } else if (!rest_.empty() && rest_ != "nm") {
      fail("expected a count, or the neighbourhood NM, NN or NH");
    }
    if ((birth | survival) >> (std::popcount(neighbours) + 1 + int{counts_centre}) != 0) {
      text_.fail(ErrorCode::parse, "counts more neighbours than a cell has");
    }
    return Rule(lanelife::table_of({birth, survival >> int{counts_centre}}, neighbours));
  }

 private:
  bool accept(std::string_view word) {
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  [[noreturn]] void fail(const std::string& cause) const {
    text_.fail_at(text_.compact().size() - rest_.size(), cause);
  }

  [[nodiscard]] bool at_digit() const {
    return !rest_.empty() && rest_.front() >= '0' && rest_.front() <= '9';
  }

  int take_count(int least) {
    if (!at_digit() || rest_.front() - '0' < least) fail("expected a range such as 2-3");
    const int count = rest_.front() - '0';
    rest_.remove_prefix(1);
    return count;
  }

  /// A bit for each count.
  unsigned take_ranges(std::string_view label) {
    if (!accept(label)) fail("expected S and then B, as in R1,C2,S2-3,B3");
    unsigned counts = 0;
    do {
      if (at_digit()) {
        const int first = take_count(0);
        const int last = accept("-") || accept("..") ? take_count(first) : first;
        counts |= (2U << last) - (1U << first);
      }
      if (!rest_.empty() && !accept(",")) fail("expected ','");
    } while (at_digit());
    return counts;
  }

  const RuleText& text_;
  std::string_view rest_;
};

std::string spell(const List& list) {
  std::string text;
  for (std::size_t count = 0; count < list.size(); ++count) {
    if (list[count] == 0) continue;
    text += std::to_string(count);
    if (list[count] == all_letters[count]) continue;
    const std::string only = spell(list[count]);
    const std::string except = '-' + spell(all_letters[count] ^ list[count]);
    text += except.size() < only.size() ? except : only;
  }
  return text;
}

}  // namespace

Rule parse_lists(const RuleText& text) { return ListParser(text).parse(); }

Rule parse_ranges(const RuleText& text) { return RangeParser(text).parse(); }

std::optional<std::string> spell_as_lists(const Rule& rule) {
  const auto spell_with = [&](unsigned neighbours, const char* mark) -> std::optional<std::string> {
    const std::optional<Lists> lists = lists_of(rule, neighbours);
    if (!lists) return std::nullopt;
    return 'B' + spell(lists->birth) + "/S" + spell(lists->survival) + mark;
  };
  // Letters can express any V rule, but counts alone are simpler.
  if (!counts_of(rule)) {
    if (auto text = spell_with(von_neumann_neighbours, "V")) return text;
    if (auto text = spell_with(hexagonal_neighbours, "H")) return text;
  }
  return spell_with(moore_neighbours, "");
}

}  // namespace lanelife::notation
