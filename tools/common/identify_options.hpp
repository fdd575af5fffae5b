// What `identify` and `census` share: their limits, and how they speak of objects.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <lanelife/identify.hpp>

#include "tools/common/command.hpp"

namespace lanelife::cli {

/// --max-steps and --max-growth.
std::vector<Option> limit_options(IdentifyOptions& limits);

/// Says so if `kernel` is a reference stepper, for which `portable` stands in.
void warn_if_replaced(std::string_view kernel, std::string_view used);

/// "glider, c/4 diagonal" or "oscillator, period 7". Objects have names only in Life.
std::string describe_object(const Periodic& object, const Rule& rule);

/// "linear growth with period 30, by 5 cells in each"
std::string describe_growth(const LinearGrowth& growth);
nlohmann::ordered_json growth_json(const std::optional<LinearGrowth>& growth);

}  // namespace lanelife::cli
