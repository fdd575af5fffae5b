#include "tools/cli/check/case_file.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <lanelife/io.hpp>

#include "tools/common/command.hpp"
#include "tools/common/console.hpp"
#include "tools/common/values.hpp"

namespace lanelife::cli {
namespace {

constexpr std::string_view call_prefix = "lanelife check: generations=";

}  // namespace

void save_case(const std::filesystem::path& path, const verify::Case& call) {
  const Bounds bounds{call.input.size(), call.edges};
  const std::string comment = fmt::format("{}{}{}{}", call_prefix, call.generations,
                                          call.setup.empty() ? "" : " ", call.setup);
  io::save(path, {.cells = CellSet(call.input, bounds.box().corner()),
                  .rule = call.rule,
                  .bounds = bounds,
                  .comments = {comment}});
}

verify::Case load_case(const std::filesystem::path& path) {
  io::Pattern pattern = io::load(path, {.on_warning = warn});
  if (!pattern.bounds.finite()) {
    refuse("'" + path.string() + "' has no bounds, such as rule = B3/S23:T64,64");
  }
  verify::Case call{std::move(pattern.cells).to_board(pattern.bounds.box()), pattern.rule,
                    pattern.bounds.edges};
  for (std::string_view comment : pattern.comments) {
    if (!comment.starts_with(call_prefix)) continue;
    comment.remove_prefix(call_prefix.size());
    const std::string_view count = comment.substr(0, comment.find(' '));
    call.generations = parse_count(count);
    call.setup = comment.substr(std::min(count.size() + 1, comment.size()));
  }
  return call;
}

}  // namespace lanelife::cli
