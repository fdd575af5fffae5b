// Patterns as files hold them, and universes.
#include <lanelife/identify.hpp>
#include <lanelife/io.hpp>
#include <lanelife/settle.hpp>
#include <lanelife/universe_io.hpp>

#include "engine/internals.hpp"
#include "python/binding.hpp"
#include "rule/bounds.hpp"
#include "system/files.hpp"

namespace lanelife::python {
namespace {

/// A name, an author and comments.
using Notes = std::tuple<std::string, std::string, Lines>;
/// The input format, live symbols, inversion and pixels of a cell.
using Interpretation = std::tuple<std::optional<std::string>, std::optional<std::string>,
                                  std::optional<bool>, std::optional<std::int64_t>>;
/// Left, top, right and bottom.
using Sides = std::tuple<std::int64_t, std::int64_t, std::int64_t, std::int64_t>;

Point point_of(Pair pair) { return {pair.first, pair.second}; }
Box box_of(const Sides& sides) {
  return std::apply([](auto... side) { return Box{side...}; }, sides);
}
std::string_view text_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

io::WarningHandler collect_in(Lines& warnings) {
  return [&warnings](const std::string& message) { warnings.push_back(message); };
}

std::pair<io::Pattern, Lines> read_pattern(const nb::bytes& source, bool is_path,
                                           std::optional<Pair> shape,
                                           const std::optional<std::string>& rule,
                                           const Interpretation& chosen, std::uint64_t max_memory) {
  const auto& [input_format, live_symbols, invert, cell_pixels] = chosen;
  io::Interpretation interpretation;
  if (input_format) interpretation.set_input_format(*input_format);
  if (live_symbols) interpretation.set_live_symbols(*live_symbols);
  if (invert) interpretation.set_invert(*invert);
  if (cell_pixels) interpretation.set_cell_pixels(*cell_pixels);
  Lines warnings;
  io::ReadOptions options{.max_memory = max_memory, .on_warning = collect_in(warnings)};
  if (shape) options.size = Size{shape->second, shape->first};
  if (rule) {
    const RuleString parsed = RuleString::parse(*rule);
    options.rule = parsed.rule;
    options.bounds = parsed.bounds;
  }
  const std::string_view text = text_of(source);
  const GilReleased released;
  io::Pattern pattern = is_path ? io::load(system::path_from(text), options, interpretation)
                                : io::from_text(text, options, interpretation);
  return {std::move(pattern), std::move(warnings)};
}

io::Pattern pattern_from_board(const Words& words, std::int64_t width, Pair corner,
                               const std::string& rule_string, std::uint64_t generation) {
  const RuleString rule = RuleString::parse(rule_string);
  return {CellSet(Board(boards_in(words, width)[0]), point_of(corner)), rule.rule, bounds_of(rule),
          generation};
}

nb::tuple take_board(io::Pattern& pattern) {
  Box window;
  auto [words, width] = to_numpy([&] {
    const GilReleased released;
    window = window_around(pattern.bounds, pattern.cells.bounding_box());
    return std::move(pattern.cells).to_board(window);
  }());
  return nb::make_tuple(words, width, Pair{window.left, window.top});
}

Lines save_pattern(const io::Pattern& pattern, const nb::bytes& path) {
  const std::filesystem::path file = system::path_from(text_of(path));
  const GilReleased released;
  Lines warnings;
  io::save(file, pattern, {.on_warning = collect_in(warnings)});
  return warnings;
}

std::pair<std::string, Lines> pattern_text(const io::Pattern& pattern, const std::string& format) {
  Lines warnings;
  std::string text =
      io::to_text(pattern, io::format_named(format), {.on_warning = collect_in(warnings)});
  return {std::move(text), std::move(warnings)};
}

void define_pattern(nb::module_& module) {
  nb::class_<io::Pattern>(module, "Pattern")
      .def_static("read", read_pattern, nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(),
                  nb::arg(), nb::arg())
      .def_static("from_board", pattern_from_board, WithoutGil())
      .def("take_board", take_board)
      .def("save", save_pattern)
      .def("to_text", pattern_text, WithoutGil())
      .def_ro("generation", &io::Pattern::generation)
      .def_prop_ro("rule",
                   [](const io::Pattern& self) {
                     return to_string(RuleString{self.rule, self.bounds});
                   })
      .def_prop_rw(
          "notes",
          [](const io::Pattern& self) {
            return Notes{self.name, self.author, self.comments};
          },
          [](io::Pattern& self, const Notes& notes) {
            std::tie(self.name, self.author, self.comments) = notes;
          });
}

Universe take_universe(io::Pattern& pattern, const Settings& settings) {
  return io::to_universe(std::exchange(pattern, {}), options_of<UniverseOptions>(settings));
}

io::Pattern borrow_pattern(Universe& self) {
  return {engine::Internals::borrow_cells(self), self.rule(), self.bounds(), self.generation()};
}

void step_universe(Universe& self, std::uint64_t generations, nb::handle on_progress) {
  interruptibly(on_progress, [&](const auto& go_on) { self.step(generations, {go_on}); });
}

std::optional<std::pair<std::uint64_t, std::uint64_t>> settle_universe(Universe& self,
                                                                       std::uint64_t max_steps,
                                                                       nb::handle on_progress) {
  std::optional<Cycle> cycle;
  interruptibly(on_progress, [&](const auto& go_on) { cycle = settle(self, {max_steps, go_on}); });
  return cycle ? std::optional(std::pair(cycle->transient, cycle->period)) : std::nullopt;
}

/// An apgcode, a period, a displacement, a speed and a name.
using ObjectFields = std::tuple<std::string, std::uint64_t, Pair, std::string, std::string>;

nb::tuple identify_universe(const Universe& self, std::uint64_t max_steps, std::uint64_t max_growth,
                            nb::handle on_progress) {
  Identification found;
  interruptibly(on_progress, [&](const auto& go_on) {
    found = identify(self, {max_steps, max_growth, go_on});
  });
  const auto fields_of = [&](const Periodic& object) {
    return ObjectFields{object.apgcode, object.period,
                        Pair{object.displacement.x, object.displacement.y}, describe_speed(object),
                        self.rule() == Rule() ? common_name(object.apgcode) : ""};
  };
  std::vector<std::pair<ObjectFields, std::uint64_t>> objects;
  objects.reserve(found.objects.size());
  for (const auto& [object, count] : found.objects) objects.emplace_back(fields_of(object), count);
  return nb::make_tuple(
      static_cast<int>(found.outcome), found.generation, found.population, objects,
      found.whole ? std::optional(fields_of(*found.whole)) : std::nullopt,
      found.growth ? std::optional(std::pair(found.growth->period, found.growth->cells))
                   : std::nullopt);
}

std::optional<Sides> sides_of_live_cells(const Universe& self) {
  const std::optional<Box> box = self.bounding_box();
  return box ? std::optional(Sides{box->left, box->top, box->right, box->bottom}) : std::nullopt;
}

void change_rule(Universe& self, const std::string& text) {
  const RuleString rule = RuleString::parse(text);
  self.set_rule(rule.rule, rule.bounds.value_or(self.bounds()));
}

void draw_density(const Universe& self, Pair corner, std::int64_t scale,
                  const Array<std::uint8_t, 2>& shades) {
  self.density(point_of(corner), {shades.shape(1), shades.shape(0)}, scale,
               {shades.data(), shades.size()}, shades.shape(1));
}

nb::object list_live_cells(const Universe& self, const Sides& window) {
  using Positions = std::vector<std::int64_t>;
  auto* const found = new Positions;
  const nb::capsule owner(found,
                          [](void* owned) noexcept { delete static_cast<Positions*>(owned); });
  found->reserve(2);  // So that even no cells have an address.
  {
    const GilReleased released;
    self.live_cells(box_of(window), [&](Point cell) {
      found->insert(found->end(), {cell.x, cell.y});
    });
  }
  return nb::ndarray<nb::numpy, std::int64_t>(found->data(), {found->size() / 2, 2}, owner).cast();
}

}  // namespace

void define_universe(nb::module_& module) {
  define_pattern(module);
  module.attr("default_identify_steps") = default_identify_steps;
  module.attr("default_identify_growth") = default_identify_growth;
  const auto paste_words = [](Universe& self, const Words& words, std::int64_t width, Pair corner,
                              int mode) {
    self.paste(boards_in(words, width)[0], point_of(corner), static_cast<PasteMode>(mode));
  };
  const auto read_words = [](const Universe& self, Pair corner, const Words& words,
                             std::int64_t width) {
    self.cells(point_of(corner), boards_in(words, width)[0]);
  };
  nb::class_<Universe>(module, "Universe")
      .def_static("take", take_universe, WithoutGil())
      .def("copy", &Universe::copy, WithoutGil())
      .def("borrow_pattern", borrow_pattern, nb::keep_alive<0, 1>())
      .def("step", step_universe, nb::arg(), nb::arg().none())
      .def("settle", settle_universe, nb::arg(), nb::arg().none())
      .def("identify", identify_universe, nb::arg(), nb::arg(), nb::arg().none())
      .def("generation", &Universe::generation)
      .def("population", &Universe::population, WithoutGil())
      .def("bounding_box", sides_of_live_cells, WithoutGil())
      .def("kernel", [](const Universe& self) { return std::string(self.kernel()); })
      .def("rule",
           [](const Universe& self) {
             return to_string(RuleString{self.rule(), self.bounds()});
           })
      .def("set_rule", change_rule, WithoutGil())
      .def("get", [](const Universe& self, Pair cell) { return self.get(point_of(cell)); })
      .def("set", [](Universe& self, Pair cell, bool alive) { self.set(point_of(cell), alive); })
      .def("paste", paste_words, WithoutGil())
      .def(
          "clear", [](Universe& self, const Sides& area) { self.clear(box_of(area)); },
          WithoutGil())
      .def(
          "fill", [](Universe& self, const Sides& area) { self.fill(box_of(area)); }, WithoutGil())
      .def("read", read_words, WithoutGil())
      .def("density", draw_density, WithoutGil())
      .def("live_cells", list_live_cells);
}

}  // namespace lanelife::python
