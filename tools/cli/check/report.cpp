#include "tools/cli/check/report.hpp"

#include <algorithm>
#include <functional>
#include <sstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#ifdef LANELIFE_HAS_PUGIXML
#include <pugixml.hpp>
#endif

#include <lanelife/bounds.hpp>
#include <lanelife/error.hpp>

#include "tools/common/quoting.hpp"

namespace lanelife::cli {
namespace {

using Json = nlohmann::ordered_json;
using verify::Verdict;

const char* verdict_name(Verdict verdict) {
  if (verdict == Verdict::skipped) return "skipped";
  return verdict == Verdict::passed ? "passed" : "failed";
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string describe_pass(const CheckEntry& entry) {
  std::string cases = counted(entry.result.cases, "case");
  if (entry.left_out == 0) return cases;
  return fmt::format("{}, without {} that would take longer than --budget", cases, entry.left_out);
}

std::string rule_and_bounds(const verify::Case& call) {
  return to_string(RuleString{call.rule, Bounds{call.input.size(), call.edges}});
}

constexpr Size largest_drawing{20, 16};
constexpr std::int64_t longest_title = 8;

struct Drawing {
  const char* title;
  std::function<char(Point)> letter;
};

Drawing drawing_of(const char* title, const Board& board) {
  return {title, [&board](Point cell) { return board.get(cell) ? '#' : '.'; }};
}

Box window_around(Point centre, Size board) {
  const Size size{std::min(board.width, largest_drawing.width),
                  std::min(board.height, largest_drawing.height)};
  return Box::at(
      {std::clamp<std::int64_t>(centre.x - size.width / 2, 0, board.width - size.width),
       std::clamp<std::int64_t>(centre.y - size.height / 2, 0, board.height - size.height)},
      size);
}

/// The input, expected and actual cells side by side, around the first wrong one.
std::string draw_boards(const verify::Failure& failure) {
  const Board& input = failure.example.input;
  std::vector all{drawing_of("input", input), drawing_of("expected", failure.expected)};
  if (failure.actual) all.push_back(drawing_of("actual", *failure.actual));
  if (failure.first_wrong_cell) {
    all.push_back({"wrong", [&](Point cell) {
                     return failure.actual->get(cell) != failure.expected.get(cell) ? 'X' : '.';
                   }});
  }

  const Point first_live = bounding_box(input).value_or(Box{}).corner();
  const Box window = window_around(failure.first_wrong_cell.value_or(first_live), input.size());
  std::string text;
  if (window.size() != input.size()) {
    text = fmt::format("  Columns {} to {} of rows {} to {}:\n", window.left, window.right,
                       window.top, window.bottom);
  }
  const auto add_line = [&](auto part_of) {
    for (const Drawing& drawing : all) {
      text +=
          fmt::format("  {:<{}}", part_of(drawing), std::max(window.size().width, longest_title));
    }
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  };
  add_line([](const Drawing& drawing) { return drawing.title; });
  for (std::int64_t y = window.top; y <= window.bottom; ++y) {
    add_line([&](const Drawing& drawing) {
      std::string row;
      for (std::int64_t x = window.left; x <= window.right; ++x) row += drawing.letter({x, y});
      return row;
    });
  }
  return text;
}

std::string describe_failure(const CheckEntry& entry) {
  const verify::Failure& failure = *entry.result.failure;
  const verify::Case& call = failure.example;
  std::string text = terminal_text(entry.result.name + ": " + failure.cause) + "\n";
  const auto line = [&](std::string_view label, std::string_view value) {
    if (!value.empty()) text += fmt::format("  {:<18}{}\n", label, terminal_text(value));
  };
  line("case", fmt::format("{} board, {}, {}", to_string(call.input.size()), rule_and_bounds(call),
                           counted(call.generations, "generation")));
  line("setup", call.setup);
  if (failure.first_wrong_cell) line("first wrong cell", to_string(*failure.first_wrong_cell));
  if (!failure.repeatable) {
    line("note", "it passes by itself, so the fault depends on earlier calls or on timing");
  }
  if (entry.file) line("saved", entry.file->string());
  line("replay", entry.replay);
  text += "\n" + draw_boards(failure);
  if (!failure.output.empty()) {
    text += "\n  It printed:\n" + terminal_lines(failure.output) +
            (failure.output.ends_with('\n') ? "" : "\n");
  }
  return text;
}

Json json_failure(const CheckEntry& entry) {
  const verify::Failure& failure = *entry.result.failure;
  const verify::Case& call = failure.example;
  const std::optional<Point> cell = failure.first_wrong_cell;
  return {{"cause", failure.cause},
          {"size", Json::array({call.input.width(), call.input.height()})},
          {"rule", rule_and_bounds(call)},
          {"generations", call.generations},
          {"setup", call.setup},
          {"first_wrong_cell", cell ? Json::array({cell->x, cell->y}) : Json()},
          {"repeatable", failure.repeatable},
          {"output", failure.output},
          {"file", entry.file ? Json(entry.file->string()) : Json()},
          {"replay", entry.replay}};
}

}  // namespace

std::size_t CheckReport::count(Verdict verdict) const {
  return std::ranges::count_if(
      entries, [verdict](const CheckEntry& entry) { return entry.result.verdict == verdict; });
}

std::string text_report(const CheckReport& report) {
  std::string table;
  std::string failures;
  for (const CheckEntry& entry : report.entries) {
    const verify::Result& result = entry.result;
    std::string remark = result.skip_reason;
    if (result.verdict == Verdict::passed) remark = describe_pass(entry);
    if (result.failure) {
      remark = fmt::format("at case {}", result.cases);
      failures += "\n" + describe_failure(entry);
    }
    table += fmt::format("{:<9} {:<9}{}\n", terminal_text(result.name),
                         verdict_name(result.verdict), terminal_text(remark));
  }
  return fmt::format("{}{}\n{} passed, {} failed, {} skipped (seed {})\n", table, failures,
                     report.count(Verdict::passed), report.count(Verdict::failed),
                     report.count(Verdict::skipped), report.seed);
}

std::string json_report(const CheckReport& report) {
  Json kernels = Json::array();
  for (const CheckEntry& entry : report.entries) {
    const verify::Result& result = entry.result;
    kernels.push_back(
        {{"name", result.name},
         {"status", verdict_name(result.verdict)},
         {"cases", result.cases},
         {"left_out", entry.left_out},
         {"seconds", result.seconds},
         {"skip_reason", result.skip_reason.empty() ? Json() : Json(result.skip_reason)},
         {"failure", result.failure ? json_failure(entry) : Json()}});
  }
  const Json all = {{"seed", report.seed},
                    {"passed", report.count(Verdict::passed)},
                    {"failed", report.count(Verdict::failed)},
                    {"skipped", report.count(Verdict::skipped)},
                    {"kernels", kernels}};
  return all.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

#ifdef LANELIFE_HAS_PUGIXML
void require_junit() {}

std::string junit_report(const CheckReport& report) {
  const auto set = [](pugi::xml_node element, const char* name, const auto& value) {
    element.append_attribute(name) = xml_text(fmt::format("{}", value)).c_str();
  };
  pugi::xml_document document;
  const pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  set(declaration, "version", "1.0");
  set(declaration, "encoding", "UTF-8");

  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  set(suite, "name", "lanelife check");
  set(suite, "tests", report.entries.size());
  set(suite, "failures", report.count(Verdict::failed));
  set(suite, "errors", 0);
  set(suite, "skipped", report.count(Verdict::skipped));
  const pugi::xml_node seed = suite.append_child("properties").append_child("property");
  set(seed, "name", "seed");
  set(seed, "value", report.seed);

  for (const CheckEntry& entry : report.entries) {
    const verify::Result& result = entry.result;
    pugi::xml_node test = suite.append_child("testcase");
    set(test, "classname", "lanelife.check");
    set(test, "name", result.name);
    set(test, "time", fmt::format("{:.3f}", result.seconds));
    if (result.failure) {
      const pugi::xml_node failure = test.append_child("failure");
      set(failure, "message", result.failure->cause);
      failure.text() = xml_text(describe_failure(entry)).c_str();
    } else if (result.verdict == Verdict::skipped) {
      set(test.append_child("skipped"), "message", result.skip_reason);
    } else {
      test.append_child("system-out").text() = describe_pass(entry).c_str();
    }
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}
#else
void require_junit() {
  throw Error(ErrorCode::unsupported,
              "this lanelife was built without pugixml, which JUnit XML needs");
}

std::string junit_report(const CheckReport& /*report*/) {
  require_junit();
  return {};
}
#endif

}  // namespace lanelife::cli
