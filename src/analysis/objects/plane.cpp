#include "analysis/objects/plane.hpp"

#include <array>
#include <bit>

#include <lanelife/error.hpp>

#include "analysis/objects/identify.hpp"
#include "board/storage.hpp"

namespace lanelife::objects {
namespace {

/// A pattern is known to have settled once its gliders are free, so they are looked for often.
class EagerGliderPolicy final : public engine::LayoutPolicy {
 public:
  EagerGliderPolicy() : LayoutPolicy(engine::machine_policy().tuning) {}

  [[nodiscard]] std::uint64_t work_between_glider_searches(std::uint64_t looked_at) const override {
    return 2048 + 128 * looked_at;
  }
};

const engine::LayoutPolicy& eager_glider_policy() {
  static const EagerGliderPolicy policy;
  return policy;
}

/// Lists of cells are short-lived, so they are checked against the limit but not reserved. A cell
/// is in a few lists at once.
void require_room_for_list(const runtime::MemoryBudget& budget, std::uint64_t cells) {
  budget.require(cells * 4 * sizeof(Point), [] { return "listing the pattern's cells"; });
}

void append_word(Cells& cells, Point first, std::uint64_t word) {
  for (; word != 0; word &= word - 1) cells.push_back(first + Point{std::countr_zero(word), 0});
}

Cells cells_in_either_generation(const engine::PatchMap& map, const runtime::MemoryBudget& budget) {
  const std::vector<engine::Patch*> patches = map.patches_in(whole_plane);
  Cells cells;
  cells.reserve(256);
  for (auto first = patches.begin(); first != patches.end();) {
    const auto end = std::find_if(first, patches.end(), [&](const engine::Patch* patch) {
      return patch->corner.y != (*first)->corner.y;
    });
    for (int y = 0; y < kernel::patch_rows; ++y) {
      for (const engine::Patch* patch : std::span(first, end))
        append_word(cells, patch->corner + Point{0, y}, patch->rows(0)[y] | patch->rows(1)[y]);
    }
    require_room_for_list(budget, cells.size());
    first = end;
  }
  return cells;
}

}  // namespace

std::string_view kernel_for(std::string_view name) {
  const engine::KernelEntry& entry = engine::choose_kernel(name);
  return entry.kernel != nullptr ? entry.name : "portable";
}

PlaneEngine::PlaneEngine(const EngineOptions& options, GoOn go_on)
    : context_(options, engine::choose_kernel(kernel_for(options.kernel)), eager_glider_policy()),
      pass_(*context_.settings.compiled, context_.budget),
      go_on_(std::move(go_on)) {
  if (options.rule.table()[0]) {
    throw Error(ErrorCode::unsupported, "under " + to_string(options.rule) +
                                            " empty space comes alive (B0), so the plane has no "
                                            "separate objects");
  }
}

void PlaneEngine::advance(std::span<Plane* const> planes, int generations) {
  worlds_.clear();
  for (Plane* plane : planes) {
    worlds_.push_back(&plane->world_);
    latest_generation_ = plane->generation_ += generations;
  }
  engine::SparseCells::advance_together(worlds_, generations, pass_);
  // Reading the clock would be a tenth of a small pass.
  if (planes.size() > 1 || pass_.rows() > 4096 || latest_generation_ % 256 < pass_generations)
    poll();
}

void PlaneEngine::poll() {
  if (!go_on_(latest_generation_)) throw Stopped{};
}

Plane::Plane(PlaneEngine& engine, CellSpan cells)
    : engine_(engine),
      world_(engine.context_.settings, engine.context_.budget, engine.context_.pool, Bounds{}) {
  world_.add(cells);
}

Plane::Plane(const Plane& other) : Plane(other.engine_, {}) {
  world_.copy_from(other.world_);
  generation_ = other.generation_;
}

void Plane::advance(std::uint64_t generations) {
  const std::uint64_t end = generation_ + generations;
  while (generation_ != end) {
    const auto pass = std::min<std::uint64_t>(end - generation_, PlaneEngine::pass_generations);
    engine_.advance(std::array{this}, static_cast<int>(pass));
  }
}

Cells Plane::cells() const {
  require_room_for_list(engine_.budget(), population());
  Cells cells;
  cells.reserve(population());
  world_.for_each_word([&](Point first, std::uint64_t word) { append_word(cells, first, word); });
  return cells;
}

Cells Plane::latest_envelope() const {
  return cells_in_either_generation(world_.patches(), engine_.budget());
}

Envelope::Envelope(Plane& plane) : plane_(plane), seen_(plane.engine_.budget(), Bounds{}) {
  plane.world_.patches().for_each([&](const engine::Patch& patch) { add(patch); });
}

void Envelope::add(const engine::Patch& patch) {
  const engine::Patch::Rows seen = seen_.at(seen_.index_of(patch.corner)).rows(0);
  for (int y = 0; y < kernel::patch_rows; ++y) seen[y] |= patch.rows(0)[y] | patch.rows(1)[y];
}

void Envelope::watch(std::uint64_t generations) {
  // A patch keeps its last two generations.
  for (std::uint64_t done = 0; done < generations; done += 2) {
    plane_.advance(2);
    for (const engine::Patch* patch : plane_.world_.recent_patches()) add(*patch);
  }
}

Cells Envelope::cells() const { return cells_in_either_generation(seen_, plane_.engine_.budget()); }

}  // namespace lanelife::objects
