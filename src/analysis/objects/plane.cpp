#include "analysis/objects/plane.hpp"

#include <array>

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

Clusters Plane::clusters() const {
  require_room_for_list(engine_.budget(), population());
  return {world_.patches(), parity(), world_.list_free_gliders(), engine_.budget()};
}

Envelope::Envelope(Plane& plane) : plane_(plane), seen_(plane.engine_.budget(), Bounds{}) {
  require_room_for_list(plane.engine_.budget(), plane.population());
  gliders_ = plane.world_.list_free_gliders();
  plane.world_.patches().for_each([&](const engine::Patch& patch) {
    std::ranges::copy(patch.rows(plane.parity()), add(patch).rows(0).begin());
  });
}

engine::Patch& Envelope::add(const engine::Patch& patch) {
  engine::Patch& seen = seen_.at(seen_.index_of(patch.corner));
  for (int y = 0; y < kernel::patch_rows; ++y)
    seen.rows(1)[y] |= patch.rows(0)[y] | patch.rows(1)[y];
  return seen;
}

void Envelope::watch(std::uint64_t generations) {
  // A patch keeps its last two generations.
  for (std::uint64_t done = 0; done < generations; done += 2) {
    plane_.advance(2);
    for (const engine::Patch* patch : plane_.world_.recent_patches()) add(*patch);
  }
}

Clusters Envelope::clusters() const { return {seen_, 0, gliders_, plane_.engine_.budget()}; }

}  // namespace lanelife::objects
