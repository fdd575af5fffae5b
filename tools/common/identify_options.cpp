#include "tools/common/identify_options.hpp"

#include <fmt/format.h>

#include "tools/common/console.hpp"

namespace lanelife::cli {

std::vector<Option> limit_options(IdentifyOptions& limits) {
  return {{"--max-steps", "N",
           fmt::format("Give up on a pattern at this generation (default: {})", limits.max_steps),
           store(limits.max_steps, parse_count)},
          {"--max-growth", "N",
           fmt::format("Or once it has gained this many cells (default: {})", limits.max_growth),
           store(limits.max_growth, parse_count)}};
}

void warn_if_replaced(std::string_view kernel, std::string_view used) {
  if (kernel != used)
    warn(fmt::format("kernel '{}' cannot step patches, so '{}' is used", kernel, used));
}

std::string describe_object(const Periodic& object, const Rule& rule) {
  const std::string_view name = rule == Rule() ? common_name(object.apgcode) : "";
  if (const std::string speed = describe_speed(object); !speed.empty())
    return fmt::format("{}, {}", name.empty() ? "spaceship" : name, speed);
  if (object.period > 1)
    return fmt::format("{}, period {}", name.empty() ? "oscillator" : name, object.period);
  if (object.apgcode == "xs0_0") return "nothing";
  return std::string(name.empty() ? "still life" : name);
}

std::string describe_growth(const LinearGrowth& growth) {
  return fmt::format("linear growth with period {}, by {:g} cells in each", growth.period,
                     growth.cells);
}

nlohmann::ordered_json growth_json(const std::optional<LinearGrowth>& growth) {
  if (!growth) return nullptr;
  return {{"period", growth->period}, {"cells", growth->cells}};
}

}  // namespace lanelife::cli
