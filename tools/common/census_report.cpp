#include "tools/common/census_report.hpp"

#include <array>
#include <sstream>

#include <fmt/format.h>

#include "tools/common/identify_options.hpp"
#include "tools/common/quoting.hpp"

namespace lanelife::cli {
namespace {

using objects::UndecidedSoup;

const char* name_of(UndecidedSoup::Limit limit) {
  constexpr std::array names{"steps", "growth", "memory", "interrupted"};
  return names.at(static_cast<std::size_t>(limit));
}

bool was_measured(const UndecidedSoup& soup) {
  return soup.limit == UndecidedSoup::Limit::steps || soup.limit == UndecidedSoup::Limit::growth;
}

std::string what_was_seen(const UndecidedSoup& soup) {
  if (soup.limit == UndecidedSoup::Limit::memory) return "over the memory limit";
  if (soup.limit == UndecidedSoup::Limit::interrupted) return "interrupted";
  return fmt::format("{} cells at generation {}{}", soup.population, soup.generation,
                     soup.growth ? "; " + describe_growth(*soup.growth) : "");
}

std::uint64_t total_objects(const objects::Tally& tally) {
  std::uint64_t total = 0;
  for (const auto& [code, entry] : tally.objects) total += entry.count;
  return total;
}

}  // namespace

std::string CensusReport::replay(std::string_view index) const {
  // With "=", a root that starts with a dash is not taken for an option.
  std::string command =
      fmt::format("lanelife identify --root{}{} --index {}",
                  soups.root().starts_with('-') ? "=" : " ", shell_word(soups.root()), index);
  if (soups.symmetry() != "C1") command += " --symmetry " + shell_word(soups.symmetry());
  if (rule != Rule()) command += " --rule " + shell_word(to_string(rule));
  if (limits.max_steps != default_identify_steps)
    command += fmt::format(" --max-steps {}", limits.max_steps);
  if (limits.max_growth != default_identify_growth)
    command += fmt::format(" --max-growth {}", limits.max_growth);
  return command;
}

std::string CensusReport::table() const {
  std::string text;
  const std::uint64_t total = total_objects(tally);
  if (total > 0)
    text +=
        fmt::format("{:>12} {:>9} {:>12}  {:<40}apgcode\n", "count", "share", "sample", "object");
  for (const objects::SampledCount& entry : tally.sorted_objects()) {
    text += fmt::format("{:>12} {:>8.4f}% {:>12}  {:<38}  {}\n", entry.count,
                        100 * static_cast<double>(entry.count) / static_cast<double>(total),
                        entry.sample, describe_object(entry.object, rule), entry.object.apgcode);
  }
  if (!tally.longest_lived.empty()) text += fmt::format("\n{:>12}  lifespan\n", "soup");
  for (const auto& [index, lifespan] : tally.longest_lived)
    text += fmt::format("{:>12}  {}\n", index, lifespan);
  if (tally.undecided > 0) text += fmt::format("\n{:>12}  undecided\n", "soup");
  for (const UndecidedSoup& soup : tally.first_undecided)
    text += fmt::format("{:>12}  {}\n", soup.index, what_was_seen(soup));
  if (const std::uint64_t more = tally.undecided - tally.first_undecided.size(); more > 0)
    text += fmt::format("{:>12}  and {} more; --undecided FILE lists them all\n", "", more);

  if (!text.empty()) text += "\n";
  const auto line = [&](std::string_view name, const auto& value) {
    text += fmt::format("{:<14}{}\n", name, value);
  };
  line("soups", fmt::format("{} from index {}", tally.soups, first_index));
  line("undecided", tally.undecided);
  line("objects", fmt::format("{} of {} kinds", total, tally.objects.size()));
  line("symmetry", soups.symmetry());
  line("rule", to_string(rule));
  line("kernel", kernel);
  line("threads", threads);
  line("seconds", fmt::format("{:.6f}", seconds));
  line("replay", replay(std::to_string(
                     tally.longest_lived.empty() ? first_index : tally.longest_lived[0].index)));
  return text;
}

std::string CensusReport::json() const {
  using Object = nlohmann::ordered_json;
  // An ordered object looks through all its keys at each insertion, and there can be many.
  Object::object_t counts;
  Object::object_t samples;
  for (const objects::SampledCount& entry : tally.sorted_objects()) {
    counts.emplace_back(entry.object.apgcode, entry.count);
    samples.emplace_back(entry.object.apgcode, entry.sample);
  }
  Object longest_lived = Object::array();
  for (const auto& [index, lifespan] : tally.longest_lived) {
    longest_lived.push_back(
        {{"index", index}, {"lifespan", lifespan}, {"replay", replay(std::to_string(index))}});
  }
  Object undecided = Object::array();
  for (const UndecidedSoup& soup : tally.first_undecided) {
    const bool is_known = was_measured(soup);
    undecided.push_back({{"index", soup.index},
                         {"limit", name_of(soup.limit)},
                         {"generation", is_known ? Object(soup.generation) : Object()},
                         {"population", is_known ? Object(soup.population) : Object()},
                         {"growth", growth_json(soup.growth)},
                         {"replay", replay(std::to_string(soup.index))}});
  }
  const Object all = {{"root", soups.root()},
                      {"symmetry", soups.symmetry()},
                      {"rule", to_string(rule)},
                      {"index", first_index},
                      {"soups", tally.soups},
                      {"objects", counts},
                      {"samples", samples},
                      {"longest_lived", longest_lived},
                      {"undecided", tally.undecided},
                      {"undecided_soups", undecided},
                      {"kernel", kernel},
                      {"threads", threads},
                      {"seconds", seconds}};
  return all.dump(-1, ' ', false, Object::error_handler_t::replace) + "\n";
}

std::string CensusReport::csv() const {
  std::string text = "apgcode,count,sample,name\n";
  for (const objects::SampledCount& entry : tally.sorted_objects()) {
    text += fmt::format("{},{},{},{}\n", entry.object.apgcode, entry.count, entry.sample,
                        rule == Rule() ? common_name(entry.object.apgcode) : "");
  }
  return text;
}

std::string undecided_csv_rows(std::span<const UndecidedSoup> soups) {
  std::string text;
  for (const UndecidedSoup& soup : soups) {
    text += fmt::format(
        "{},{},{},{}\n", soup.index, name_of(soup.limit),
        !was_measured(soup) ? "," : fmt::format("{},{}", soup.generation, soup.population),
        soup.growth ? fmt::format("{},{}", soup.growth->period, soup.growth->cells) : ",");
  }
  return text;
}

std::string pack_tally(const objects::Tally& tally) {
  std::string text =
      fmt::format("{} {} {} {} {}", tally.soups, tally.undecided, tally.objects.size(),
                  tally.longest_lived.size(), tally.first_undecided.size());
  for (const auto& [code, entry] : tally.objects) {
    text +=
        fmt::format(" {} {} {} {} {} {}", code, entry.object.period, entry.object.displacement.x,
                    entry.object.displacement.y, entry.count, entry.sample);
  }
  for (const auto& [index, lifespan] : tally.longest_lived)
    text += fmt::format(" {} {}", index, lifespan);
  for (const UndecidedSoup& soup : tally.first_undecided) {
    const LinearGrowth growth = soup.growth.value_or(LinearGrowth{.period = 0});
    text += fmt::format(" {} {} {} {} {} {}", soup.index, static_cast<int>(soup.limit),
                        soup.generation, soup.population, growth.period, growth.cells);
  }
  return text;
}

objects::Tally unpack_tally(std::string_view text) {
  std::istringstream words{std::string(text)};
  objects::Tally tally;
  std::size_t kinds = 0;
  std::size_t long_lived = 0;
  std::size_t listed = 0;
  words >> tally.soups >> tally.undecided >> kinds >> long_lived >> listed;
  for (objects::SampledCount entry; kinds > 0; --kinds) {
    Periodic& object = entry.object;
    words >> object.apgcode >> object.period >> object.displacement.x >> object.displacement.y >>
        entry.count >> entry.sample;
    tally.objects[object.apgcode] = entry;
  }
  tally.longest_lived.resize(long_lived);
  for (auto& [index, lifespan] : tally.longest_lived) words >> index >> lifespan;
  tally.first_undecided.resize(listed);
  for (UndecidedSoup& soup : tally.first_undecided) {
    int limit = 0;
    LinearGrowth growth;
    words >> soup.index >> limit >> soup.generation >> soup.population >> growth.period >>
        growth.cells;
    soup.limit = static_cast<UndecidedSoup::Limit>(limit);
    if (growth.period != 0) soup.growth = growth;
  }
  return tally;
}

}  // namespace lanelife::cli
