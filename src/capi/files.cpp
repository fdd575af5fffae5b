// The C functions on files. As a shared library they have their own copy of the readers and of the
// core's private parts, so they reach a universe only through the public C functions.
#include <lanelife/files.h>

#include <memory>
#include <sstream>
#include <string>
#include <tuple>

#include <lanelife/io.hpp>

#include "board/storage.hpp"
#include "capi/options.hpp"
#include "runtime/memory.hpp"
#include "system/files.hpp"

struct LanelifeNotes {
  std::string name;
  std::string author;
  std::string comments;
};

namespace lanelife::capi {
namespace {

constexpr std::size_t first_file_options = offsetof(LanelifeFileOptions, invert) + sizeof(int);

using OwnedBoard = std::unique_ptr<LanelifeBoard, decltype(&lanelife_board_destroy)>;
using OwnedUniverse = std::unique_ptr<LanelifeUniverse, decltype(&lanelife_universe_destroy)>;

/// Passes on a C function's error.
void require_ok(LanelifeStatus status) {
  if (status != LANELIFE_OK) throw Error(static_cast<ErrorCode>(status), lanelife_error_message());
}

OwnedBoard view_of(Board& board) {
  LanelifeBoard* view = nullptr;
  require_ok(
      lanelife_board_view(board.data(), board.width(), board.height(), board.stride(), &view));
  return {view, lanelife_board_destroy};
}

io::WarningHandler warnings_to(const LanelifeFileOptions& file) {
  if (file.on_warning == nullptr) return {};
  return [file](const std::string& message) { file.on_warning(file.context, message.c_str()); };
}

io::Interpretation interpretation_of(const LanelifeFileOptions& file) {
  io::Interpretation chosen;
  if (file.input_format != nullptr) chosen.set_input_format(file.input_format);
  if (file.live_symbols != nullptr) chosen.set_live_symbols(file.live_symbols);
  if (file.cell_pixels != 0) chosen.set_cell_pixels(file.cell_pixels);
  if (file.invert != 0) chosen.set_invert(file.invert > 0);
  return chosen;
}

/// Cells go across as one board, which lets the universe choose its layout, unless they are so
/// scattered that the board would take over 64 bytes for each. Then they go run by run.
OwnedUniverse universe_of(io::Pattern pattern, LanelifeUniverseOptions options) {
  const std::string rule = to_string(RuleString{pattern.rule, pattern.bounds});
  options.struct_size = sizeof options;
  options.rule = rule.c_str();
  options.generation = pattern.generation;
  const auto start_with = [&](const LanelifeBoard* cells, Point corner) {
    LanelifeUniverse* made = nullptr;
    require_ok(lanelife_universe_create(cells, corner.x, corner.y, &options, &made));
    return OwnedUniverse(made, lanelife_universe_destroy);
  };
  const std::optional<Box> box = pattern.cells.bounding_box();
  if (box && board_bytes(box->size()) / 64 <= pattern.cells.population() &&
      runtime::fits_in_memory(board_bytes(box->size()), options.max_memory)) {
    Board board = std::move(pattern.cells).to_board(*box, options.max_memory);
    return start_with(view_of(board).get(), box->corner());
  }
  OwnedUniverse universe = start_with(nullptr, {});
  pattern.cells.for_each_run([&](Point start, std::int64_t length) {
    require_ok(lanelife_universe_fill(universe.get(), start.x, start.y, length, 1));
  });
  return universe;
}

/// `read` is io::load() or io::from_text(), given the rest of its arguments.
LanelifeStatus read_universe(const LanelifeUniverseOptions* options,
                             const LanelifeFileOptions* file_options, LanelifeUniverse** universe,
                             const auto& read) {
  return status_of([&] {
    non_null(universe, "universe") = nullptr;
    const LanelifeUniverseOptions given = read_options(options, first_universe_options);
    const LanelifeFileOptions file = read_options(file_options, first_file_options);
    io::ReadOptions reading{.max_memory = given.max_memory, .on_warning = warnings_to(file)};
    if (given.rule != nullptr) {
      const RuleString rule = RuleString::parse(given.rule);
      reading.rule = rule.rule;
      reading.bounds = rule.bounds;
    }
    io::Pattern pattern = read(reading, interpretation_of(file));
    LanelifeNotes notes{pattern.name, pattern.author, ""};
    for (const std::string& line : pattern.comments) notes.comments += line + '\n';
    *universe = universe_of(std::move(pattern), given).release();
    if (file.notes != nullptr) *file.notes = std::move(notes);
  });
}

CellSet copy_of_cells(const LanelifeUniverse* universe) {
  std::uint64_t alive = 0;
  std::uint64_t width = 0;
  std::uint64_t height = 0;
  Point corner;
  require_ok(lanelife_universe_population(universe, &alive));
  require_ok(lanelife_universe_bounding_box(universe, &corner.x, &corner.y, &width, &height));
  if (alive != 0 && is_crowded(Box::at(corner, {width, height}), alive)) {
    Board board(Size{width, height});
    require_ok(lanelife_universe_cells(universe, corner.x, corner.y, view_of(board).get()));
    return CellSet(std::move(board), corner);
  }
  CellSet::Builder builder;
  // What this throws becomes the status of the function that calls it.
  const LanelifeCellVisitor add = [](void* context, std::int64_t x, std::int64_t y) {
    static_cast<CellSet::Builder*>(context)->add_run({x, y}, 1);
    return 1;
  };
  require_ok(lanelife_universe_live_cells(universe, add, &builder));
  return std::move(builder).finish();
}

io::Pattern pattern_of(const LanelifeUniverse* universe, const LanelifeNotes* notes) {
  const char* spelling = nullptr;
  require_ok(lanelife_universe_rule(universe, &spelling));
  const RuleString rule = RuleString::parse(spelling);
  io::Pattern pattern{copy_of_cells(universe), rule.rule, rule.bounds.value_or(Bounds{})};
  require_ok(lanelife_universe_generation(universe, &pattern.generation));
  if (notes == nullptr) return pattern;
  pattern.name = notes->name;
  pattern.author = notes->author;
  std::istringstream lines(notes->comments);
  for (std::string line; std::getline(lines, line);) pattern.comments.push_back(line);
  return pattern;
}

}  // namespace
}  // namespace lanelife::capi

// GCC would not export C functions that were defined inside a namespace.
using namespace lanelife;        // NOLINT(google-build-using-namespace)
using namespace lanelife::capi;  // NOLINT(google-build-using-namespace)

LanelifeStatus lanelife_notes_create(const char* name, const char* author, const char* comments,
                                     LanelifeNotes** notes) {
  const auto or_empty = [](const char* text) { return text == nullptr ? "" : text; };
  return create(notes, "notes", [&] {
    return LanelifeNotes{or_empty(name), or_empty(author), or_empty(comments)};
  });
}

LanelifeStatus lanelife_notes_get(const LanelifeNotes* notes, const char** name,
                                  const char** author, const char** comments) {
  return status_of([&] {
    const LanelifeNotes& held = non_null(notes, "notes");
    std::tie(non_null(name, "name"), non_null(author, "author"), non_null(comments, "comments")) =
        std::tuple(held.name.c_str(), held.author.c_str(), held.comments.c_str());
  });
}

void lanelife_notes_destroy(LanelifeNotes* notes) { delete notes; }

LanelifeStatus lanelife_universe_load(const char* path, const LanelifeUniverseOptions* options,
                                      const LanelifeFileOptions* file_options,
                                      LanelifeUniverse** universe) {
  return read_universe(options, file_options, universe, [&](const auto&... how) {
    return io::load(system::path_from(&non_null(path, "path")), how...);
  });
}

LanelifeStatus lanelife_universe_from_text(const char* text, const LanelifeUniverseOptions* options,
                                           const LanelifeFileOptions* file_options,
                                           LanelifeUniverse** universe) {
  return read_universe(options, file_options, universe, [&](const auto&... how) {
    return io::from_text(&non_null(text, "text"), how...);
  });
}

LanelifeStatus lanelife_universe_save(const LanelifeUniverse* universe, const char* path,
                                      const LanelifeFileOptions* file_options) {
  return status_of([&] {
    const LanelifeFileOptions file = read_options(file_options, first_file_options);
    const std::filesystem::path target = system::path_from(&non_null(path, "path"));
    const io::Format format = file.output_format == nullptr ? io::format_for(target)
                                                            : io::format_named(file.output_format);
    io::save(target, pattern_of(universe, file.notes), format, {.on_warning = warnings_to(file)});
  });
}

LanelifeStatus lanelife_universe_to_text(const LanelifeUniverse* universe,
                                         const LanelifeFileOptions* file_options, char** text) {
  return status_of([&] {
    non_null(text, "text") = nullptr;
    const LanelifeFileOptions file = read_options(file_options, first_file_options);
    const io::Format format =
        file.output_format == nullptr ? io::Format::rle : io::format_named(file.output_format);
    const std::string written =
        io::to_text(pattern_of(universe, file.notes), format, {.on_warning = warnings_to(file)});
    // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new): status_of catches.
    *text = new char[written.size() + 1]();
    written.copy(*text, written.size());
  });
}

void lanelife_text_destroy(const char* text) { delete[] text; }
