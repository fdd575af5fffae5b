#include "bench/report/report.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <lanelife/error.hpp>

#include "runtime/memory.hpp"
#include "tools/common/process.hpp"

namespace lanelife::bench {
namespace {

std::string fixed(std::optional<double> value, int decimals = 0, double scale = 1) {
  return value ? fmt::format("{:.{}f}", *value * scale, decimals) : "";
}

std::string percent(std::optional<double> share) { return share ? fixed(share, 0, 100) + "%" : ""; }

/// What follows the colon in a part of the name, such as "threads:2".
std::string name_value(const Result& result, int part) {
  const std::string text = result.name_part(part);
  return text.find(':') != std::string::npos ? text.substr(text.find(':') + 1) : "";
}

/// The result for the power-of-two board that is nearest in area, on the same kernel. It is for the
/// results of version 0.1.0, which have no "round_rate".
const Result* nearest_round(const Result& result, const std::vector<Result>& earlier) {
  const Result* nearest = nullptr;
  double least = std::log(2.0);  // Their areas are 16 times apart, so at most one is this near.
  for (const Result& other : earlier) {
    if (other.section != section::long_calls || other.name_part(0) != result.name_part(0)) continue;
    const double distance =
        std::abs(std::log(other.figure("cells").value_or(0) / result.figure("cells").value_or(0)));
    if (distance <= least) {
      least = distance;
      nearest = &other;
    }
  }
  return nearest;
}

std::string notes(const Result& result, const std::vector<Result>& earlier) {
  std::string text = result.error + result.aggregate;
  const auto add = [&](const std::string& note) { text += (text.empty() ? "" : "; ") + note; };
  const double rate = result.figure("rate").value_or(0);

  if (const auto bits = result.figure("peak_bits_per_cell")) {
    add(fmt::format("peak {:.3f} bits a cell", *bits));
  }
  if (const auto copy = result.figure("copy_rate"); copy && result.section != section::against) {
    add(percent(rate / *copy) + " of a copy's " + giga(*copy / 4) + "B a second");
  }
  if (const auto separate = result.figure("separate_rate")) {
    add(percent(rate / *separate) + " of separate runs at once");
  }
  if (const auto round_rate = result.figure("round_rate")) {
    add(fmt::format("{0} of {1}x{1}", percent(rate / *round_rate),
                    fixed(result.figure("round_side"))));
  } else if (const Result* round =
                 result.section == section::awkward ? nearest_round(result, earlier) : nullptr) {
    add(percent(rate / round->figure("rate").value_or(0)) + " of " + round->name_part(1));
  }
  if (const auto seconds = result.figure("preparation_seconds")) {
    add(fmt::format("prepared in {:.3f} ms", *seconds * 1e3));
    const auto table = std::ranges::find_if(earlier, [](const Result& other) {
      return other.name_part(0) == "table" && other.figure("rate");
    });
    if (table != earlier.end())
      add(fmt::format("{:.0f} times table", rate / table->figures.at("rate")));
  }
  if (const auto alone = result.figure("board_rate_alone")) {
    add(fmt::format("{:.1f} times one by one", result.figure("board_rate").value_or(0) / *alone));
  }
  if (const auto bytes = result.figure("bandwidth")) {
    add(giga(bytes) + "B a second copied, reads plus writes");
  }
  if (const auto spread = result.figure("spread")) add("spread " + percent(spread));
  if (result.was_disturbed(best_control_rate(earlier))) add("disturbed");
  return text;
}

/// One column of a row. The first row of a section also prints the headings.
struct Column {
  std::string_view heading;
  int width;
  bool is_number;
  std::string text;
};

std::vector<Column> effective_columns(const Result& result, const Column& remarks) {
  const auto ours = result.figure("best_seconds");
  const bool on_plane = result.name_part(2) == "plane";
  const auto other = result.figure(on_plane ? "golly_seconds" : "no_skip_seconds");
  const char* golly =
      other || !ours ? "bgolly, whole commands" : "bgolly is not installed, or needs --full";
  return {{"Start", 10, false, result.name_part(1)},
          {"World", 9, false, result.name_part(2)},
          {"Generations", 11, true, name_value(result, 3)},
          {"Seconds", 7, true, fixed(ours, 4)},
          {"Effective rate", 14, true, giga(result.figure("effective_rate"))},
          {"Set against", 23, false, on_plane ? golly : "skipping off"},
          {"Its seconds", 11, true, fixed(other, 4)},
          {"Speed-up", 8, true, ours && other ? fmt::format("{:.2f}", *other / *ours) : ""},
          remarks};
}

std::vector<Column> sparse_columns(const Result& result, const Column& remarks) {
  const auto at_once = result.figure("best_seconds");
  const auto singly = result.figure("single_steps_seconds");
  return {{"Start", 10, false, result.name_part(1)},
          {"World", 9, false, result.name_part(2)},
          {"Generations", 11, true, name_value(result, 3)},
          {"One call, ms", 12, true, fixed(at_once, 2, 1e3)},
          {"Single steps, ms", 16, true, fixed(singly, 2, 1e3)},
          {"Times as long", 13, true,
           at_once && singly ? fmt::format("{:.2f}", *singly / *at_once) : ""},
          {"Bytes a cell", 12, true, fixed(result.figure("bytes_per_live_cell"))},
          remarks};
}

std::vector<Column> settling_columns(const Result& result, const Column& remarks) {
  const double stepping = result.figure("step_seconds").value_or(1);
  return {{"Board", 9, true, result.name_part(1)},
          {"Soups", 5, true, fixed(result.figure("soups"))},
          {"Generations", 11, true, fixed(result.figure("generations"))},
          {"Settling, ms", 12, true, fixed(result.figure("best_seconds"), 1, 1e3)},
          {"Stepping, ms", 12, true, fixed(result.figure("step_seconds"), 1, 1e3)},
          {"Ratio", 5, true, fixed(result.figure("best_seconds"), 2, 1 / stepping)},
          {"Worst soup", 10, true, fixed(result.figure("worst_ratio"), 2)},
          remarks};
}

std::vector<Column> call_length_columns(const Result& result, const Column& limit,
                                        const Column& remarks) {
  const auto rate = [&](std::string_view heading, const std::string& length) -> Column {
    const std::string share = percent(result.figure("share_" + length));
    return {heading, 12, true,
            fmt::format("{} {:>4}", giga(result.figure("rate_" + length)), share)};
  };
  return {{"Kernel", 8, false, result.name_part(1)},
          {"Board", 9, true, result.name_part(2)},
          {"Boards", 6, true, name_value(result, 3)},
          limit,
          rate("1 a call", "1"),
          rate("16 a call", "16"),
          rate("256 a call", "256"),
          remarks};
}

std::vector<Column> against_columns(const Result& result, const Column& remarks) {
  // The key of the other rate says what it is the rate of.
  constexpr std::pair<const char*, const char*> others[] = {{"no_skip_rate", "skipping off"},
                                                            {"life_rate", "Life"},
                                                            {"step_rate", "single steps"},
                                                            {"copy_rate", "memcpy"},
                                                            {"alone_rate", "window alone"}};
  const auto* other = std::ranges::find_if(
      others, [&](const auto& one) { return result.figure(one.first).has_value(); });
  const bool timed = other != std::end(others);
  const std::optional<double> theirs = timed ? result.figure(other->first) : std::nullopt;
  return {{"Kernel", 8, false, result.name_part(1)},
          {"Board", 9, true, result.name_part(2)},
          {"Work", 13, false, result.name_part(3)},
          {"Rate", 7, true, giga(result.figure("rate"))},
          {"Of the limit", 12, true, percent(result.figure("share"))},
          {"Set against", 12, false, timed ? other->second : ""},
          {"Its rate", 8, true, giga(theirs)},
          {"Of that", 7, true, theirs ? percent(result.figure("rate").value_or(0) / *theirs) : ""},
          remarks};
}

std::vector<Column> columns_for(const Result& result, const std::vector<Result>& earlier) {
  const Column limit{"Gate limit", 10, true, giga(result.figure("gate_limit"))};
  const Column remarks{"Notes", 5, false, notes(result, earlier)};
  if (result.section == section::machine) {
    return {{"Measured", 8, false, result.name_part(1)},
            {"Logic operations a second", 25, true, giga(result.figure("logic_rate"))},
            limit,
            remarks};
  }
  if (result.section == section::summary) {
    return {{"Kernel", 8, false, result.name_part(1)},
            {"Board", 9, true, name_value(result, 2)},
            {"Generations a call", 18, true, name_value(result, 3)},
            {"Threads", 7, true, name_value(result, 4)},
            {"Rate", 7, true, giga(result.figure("rate"))},
            limit,
            {"Share", 5, true, percent(result.figure("share"))},
            remarks};
  }
  if (result.section == section::effective) return effective_columns(result, remarks);
  if (result.section == section::sparse) return sparse_columns(result, remarks);
  if (result.section == section::settling) return settling_columns(result, remarks);
  if (result.section == section::call_lengths) return call_length_columns(result, limit, remarks);
  if (result.section == section::against) return against_columns(result, remarks);
  if (result.section == section::rules || result.section == section::edges) {
    const char* torus = result.section == section::edges ? "torus" : "torus, single steps";
    const std::string rule = name_value(result, 5);  // Empty for Life.
    const auto life = result.figure("life_rate");
    return {{"Kernel", 8, false, result.name_part(0)},
            {"Rule or edges", 17, false, rule.empty() ? result.name_part(2) : rule},
            {"Rate", 7, true, giga(result.figure("rate"))},
            {"Set against", 19, false, rule.empty() ? torus : "Life"},
            {"Its rate", 8, true, giga(life)},
            {"Share", 5, true, life ? percent(result.figure("rate").value_or(0) / *life) : ""},
            remarks};
  }
  if (result.section == section::batches) {
    return {{"Kernel", 8, false, result.name_part(1)},
            {"Board", 5, true, result.name_part(2)},
            {"Work", 6, false, result.name_part(3)},
            {"Boards a second", 15, true, fixed(result.figure("board_rate"))},
            {"Rate", 7, true, giga(result.figure("rate"))},
            limit,
            {"Share", 5, true, percent(result.figure("share"))},
            remarks};
  }
  return {{"Kernel", 8, false, result.name_part(0)},
          {"Board", 11, true, result.name_part(1)},
          {"Edges", 5, false, result.name_part(2)},
          {"Threads", 7, true, name_value(result, 4)},
          {"Rate", 7, true, giga(result.figure("rate"))},
          limit,
          {"Share", 5, true, percent(result.figure("share"))},
          {"Runs", 6, true, fixed(result.figure("runs"))},
          remarks};
}

std::string table_line(const std::vector<Column>& row, auto text_of) {
  std::string text;
  for (const Column& column : row) {
    text += column.is_number ? fmt::format("| {:>{}} ", text_of(column), column.width)
                             : fmt::format("| {:<{}} ", text_of(column), column.width);
  }
  return text + "|\n";
}

/// The results of version 0.1.0 do not name their default kernel, but begin with the fastest.
std::string first_kernel(const std::vector<Result>& rows) {
  if (rows.empty()) return "";
  return rows.front().name_part(rows.front().section == section::machine ? 1 : 0);
}

}  // namespace

std::string giga(std::optional<double> value) {
  if (!value) return "";
  const double amount = *value / 1e9;
  return fmt::format("{:.{}f} G", amount, amount >= 100 ? 0 : amount >= 10 ? 1 : 2);
}

std::string Result::name_part(int index) const {
  std::istringstream parts(name);
  std::string part;
  for (int i = 0; i <= index; ++i) {
    if (!std::getline(parts, part, '/')) return "";
  }
  return part;
}

std::optional<double> Result::figure(const std::string& key) const {
  const auto found = figures.find(key);
  return found != figures.end() ? std::optional(found->second) : std::nullopt;
}

bool Result::was_disturbed(double best_control) const {
  return figure("spread").value_or(0) > 0.25 ||
         figure("control_rate").value_or(best_control) < 0.8 * best_control;
}

double best_control_rate(std::span<const Result> rows) {
  double best = 0;
  for (const Result& row : rows) best = std::max(best, row.figure("control_rate").value_or(0));
  return best;
}

Results load_results(const std::filesystem::path& path) {
  try {
    const nlohmann::json file = nlohmann::json::parse(process::read_file(path));
    Results results;
    const nlohmann::json& context = file.at("context");
    results.cpu = context.at("cpu");
    for (const nlohmann::json& cache : context.at("caches")) {
      results.caches.push_back({cache.at("level"), cache.at("type"), cache.at("size")});
    }
    for (const nlohmann::json& run : file.at("benchmarks")) {
      Result row{.name = run.at("run_name"),
                 .section = run.value("label", ""),
                 .error = run.value("error_message", ""),
                 .aggregate = run.value("aggregate_name", "")};
      for (const auto& item : run.items()) {
        if (item.value().is_number()) row.figures[item.key()] = item.value();
      }
      results.rows.push_back(row);
    }
    results.kernel = context.value("kernel", first_kernel(results.rows));
    results.file = path.string();
    return results;
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();  // "[json.exception.kind.number] cause"
    throw Error(ErrorCode::parse, path.string() + " is not the JSON of lanelife-bench:" +
                                      std::string(cause.substr(cause.find(']') + 1)));
  }
}

std::string describe_machine(const Results& results) {
  std::string caches;
  for (const Cache& cache : results.caches) {
    if (cache.type == "Instruction") continue;
    caches += fmt::format("{}L{} {}", caches.empty() ? "" : ", ", cache.level,
                          runtime::format_bytes(cache.bytes));
  }
  return fmt::format(
      "- CPU: {}\n- Data caches: {}\n- Rates are cell updates a second in the best run; G is "
      "10^9.\n",
      results.cpu, caches.empty() ? "unknown" : caches);
}

std::string Tables::add(const Result& result) {
  if (result.is_spread()) return "";
  const std::vector<Column> row = columns_for(result, earlier_);
  std::string text;
  if (earlier_.empty() || earlier_.back().section != result.section) {
    text += "\n### " + result.section + "\n\n";
    text += table_line(row, [](const Column& column) { return column.heading; });
    text += table_line(row, [](const Column& column) {
      return std::string(column.width - 1, '-') + (column.is_number ? ':' : '-');
    });
  }
  earlier_.push_back(result);
  return text + table_line(row, [](const Column& column) { return column.text; });
}

std::string Tables::finish() const {
  const double best = best_control_rate(earlier_);
  if (best == 0) return "";
  const auto disturbed =
      std::ranges::count_if(earlier_, [&](const Result& row) { return row.was_disturbed(best); });
  if (disturbed == 0) return "\nNo row shows signs of a disturbed machine.\n";
  return fmt::format(
      "\n**The machine was disturbed in {} of {} rows**, so their rates may read low and their "
      "shares may be far off. "
      "A row is marked only if that was known when it ran.\n",
      disturbed, earlier_.size());
}

}  // namespace lanelife::bench
