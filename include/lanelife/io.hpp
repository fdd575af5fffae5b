// Pattern files, as docs/formats.md describes them. Link lanelife::io.
//
// Every function throws lanelife::Error. A fault in text reads "name:line:column: cause", and one
// in binary data reads "name: cause".
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lanelife/export.h>
#include <lanelife/bounds.hpp>
#include <lanelife/cell_set.hpp>
#include <lanelife/error.hpp>
#include <lanelife/geometry.hpp>
#include <lanelife/rule.hpp>

LANELIFE_BEGIN_EXPORTS
namespace lanelife::io {

/// What a file holds. Text that was read is UTF-8, with no line breaks or control codes.
struct Pattern {
  CellSet cells{};  ///< In Golly's coordinates, inside `bounds.box()`.
  Rule rule{};
  Bounds bounds{};  ///< The unbounded plane by default.
  std::uint64_t generation = 0;
  std::string name{};
  std::string author{};
  std::vector<std::string> comments{};  ///< A line each.

  friend bool operator==(const Pattern&, const Pattern&) = default;
};

enum class Format { rle, pbm, npy, cells, life_106, macrocell, png };

constexpr bool is_text(Format format) {
  return format != Format::pbm && format != Format::npy && format != Format::png;
}

/// Receives one line about something that was read or written, but perhaps not as was meant.
using WarningHandler = std::function<void(const std::string& message)>;

/// The pattern is placed for the first bounds that are given: `bounds`, `size`, those that the file
/// states, an image's size as a torus, or else the unbounded plane. It is an error if it does not
/// fit them.
struct ReadOptions {
  std::optional<Rule> rule{};      ///< Replaces the file's, which then need not be supported.
  std::optional<Bounds> bounds{};  ///< Replaces the file's, which then need not be supported.
  /// Bounds of this size, with the file's kind of edges or else a torus. Together with `bounds` it
  /// is an error unless the two agree.
  std::optional<Size> size{};
  std::uint64_t max_memory = 0;  ///< 0 is default_memory_limit().
  WarningHandler on_warning{};
};

/// Says how to read a file whose content leaves that open. Each choice that is made silences the
/// warning of its guess. A setter throws for a bad value, and reading throws for a choice that does
/// not apply to the file.
///
///   io::load("screenshot.png", {}, io::Interpretation().set_invert(true).set_cell_pixels(8))
class Interpretation {
 public:
  /// "rle", "grid", "coordinates", "life", "macrocell", "mcell", "apgcode", "pbm", "pgm", "png" or
  /// "npy".
  Interpretation& set_input_format(std::string_view name);
  /// The characters, in UTF-8, that are alive in a grid. One other symbol may stand for dead.
  Interpretation& set_live_symbols(std::string_view symbols);
  /// Whether to swap an image's live and dead colours.
  Interpretation& set_invert(bool invert);
  /// The pixels from one cell of an image to the next, with any grid line.
  Interpretation& set_cell_pixels(std::int64_t pixels);

  [[nodiscard]] std::optional<std::string> input_format() const;
  [[nodiscard]] std::optional<std::string> live_symbols() const;
  [[nodiscard]] std::optional<bool> invert() const;
  [[nodiscard]] std::optional<std::int64_t> cell_pixels() const;

 private:
  struct State;
  State& edit();
  std::shared_ptr<const State> state_;
};

struct WriteOptions {
  /// Limits what writing takes, beyond a few MiB, and the size of an image, which holds dead cells
  /// too. 0 is default_memory_limit().
  std::uint64_t max_memory = 0;
  WarningHandler on_warning{};  ///< Hears of what the format cannot hold.
};

/// Tells the format from the content, which may be gzipped. Never seeks, so a pipe will do. `name`
/// is for messages.
Pattern read(std::istream& input, std::string_view name, const ReadOptions& options = {});
/// Where no file has the name, an apgcode such as "xq4_153" stands for its own pattern.
Pattern load(const std::filesystem::path& path, const ReadOptions& options = {});

Pattern read(std::istream& input, std::string_view name, const ReadOptions& options,
             const Interpretation& interpretation);
Pattern load(const std::filesystem::path& path, const ReadOptions& options,
             const Interpretation& interpretation);

/// Reads what a file would hold, such as RLE from the clipboard. Messages call it "text".
Pattern from_text(std::string_view text, const ReadOptions& options = {},
                  const Interpretation& interpretation = {});
/// Throws for a format that is not text: PBM, PNG or NumPy's.
std::string to_text(const Pattern& pattern, Format format = Format::rle,
                    const WriteOptions& options = {});

void write(std::ostream& output, const Pattern& pattern, Format format,
           const WriteOptions& options = {});
/// Writes the format that the extension names, gzipped if ".gz" follows. A file at `path` stays
/// whole until the new one is complete and on disk.
void save(const std::filesystem::path& path, const Pattern& pattern,
          const WriteOptions& options = {});

/// The same in a given format, whatever the extension.
void save(const std::filesystem::path& path, const Pattern& pattern, Format format,
          const WriteOptions& options);

/// The format whose extension is `name`, such as "rle" or "mc". Throws if there is none.
Format format_named(std::string_view name);

/// The format that the extension names, in either case and before any ".gz". Throws if it names
/// none.
Format format_for(const std::filesystem::path& path);

/// Throws what save() would for a bad extension or an unwritable path, and leaves nothing behind.
/// Call it before a long run.
void check_can_save(const std::filesystem::path& path);

}  // namespace lanelife::io
LANELIFE_END_EXPORTS
