#include <sstream>

#include <nlohmann/json.hpp>

#include <lanelife/error.hpp>

#include "bench/report/report.hpp"
#include "tools/common/process.hpp"

namespace lanelife::bench {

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

Results load_results(const std::filesystem::path& path) {
  try {
    const nlohmann::json file = nlohmann::json::parse(process::read_file(path));
    Results results;
    const nlohmann::json& context = file.at("context");
    results.machine.cpu = context.at("cpu");
    for (const nlohmann::json& cache : context.at("caches")) {
      results.machine.caches.push_back({cache.at("level"), cache.at("type"), cache.at("size")});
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
    return results;
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();  // "[json.exception.kind.number] cause"
    throw Error(ErrorCode::parse, path.string() + " is not the JSON of lanelife-bench:" +
                                      std::string(cause.substr(cause.find(']') + 1)));
  }
}

}  // namespace lanelife::bench
