#include <lanelife/io.hpp>

#include <algorithm>
#include <array>
#include <istream>
#include <ostream>
#include <system_error>
#include <utility>

#include "io/formats/formats.hpp"
#include "io/losses.hpp"
#include "io/optional_libraries.hpp"
#include "io/stream/gzip.hpp"
#include "io/stream/text.hpp"
#include "system/files.hpp"

namespace lanelife::io {
namespace {

struct FormatWriter {
  Format format;
  std::string_view extension;
  void (*write)(Output&, const Pattern&, const WriteOptions&);
};

constexpr std::array format_writers = {
    FormatWriter{Format::rle, ".rle", write_rle},
    FormatWriter{Format::cells, ".cells", write_plaintext},
    FormatWriter{Format::life_106, ".lif", write_life_106},
    FormatWriter{Format::life_106, ".life", write_life_106},
    FormatWriter{Format::pbm, ".pbm", write_pbm},
    FormatWriter{Format::npy, ".npy", write_npy},
    FormatWriter{Format::macrocell, ".mc", write_macrocell},
    FormatWriter{Format::png, ".png", write_png},
};

const FormatWriter& writer_for(Format format) {
  for (const FormatWriter& writer : format_writers) {
    if (writer.format == format) return writer;
  }
  throw Error(ErrorCode::invalid_argument, "unknown file format");
}

std::optional<Format> format_with_extension(std::string_view extension) {
  for (const FormatWriter& writer : format_writers) {
    if (equal_in_any_case(extension, writer.extension)) return writer.format;
  }
  return std::nullopt;
}

/// ".rle, .cells or .png", with `dot` for each dot.
std::string list_extensions(std::string_view dot) {
  std::string list;
  for (const FormatWriter& writer : format_writers) {
    if (!list.empty()) list += &writer == &format_writers.back() ? " or " : ", ";
    list.append(dot).append(writer.extension.substr(1));
  }
  return list;
}

Pattern read_unpacked(Input& file, std::string_view name, const ReadSettings& options) {
  Input input(decode_text(file), name, options.on_warning);
  return place(choose_reader(input, options.interpretation)(input, options), input, options);
}

Pattern read_from(ByteSource source, std::string_view name, const ReadSettings& options) {
  check_options(options);
  Input file(std::move(source), name, options.on_warning);
  if (!is_gzip(file)) return read_unpacked(file, name, options);
  Input unpacked(from_gzip(file, options.max_memory), name, options.on_warning);
  Pattern pattern = read_unpacked(unpacked, name, options);
  // The gzip checksum comes last, and a reader may have stopped before it.
  while (const std::size_t count = unpacked.look_ahead(1).size()) unpacked.skip(count);
  return pattern;
}

bool names_gzip(const std::filesystem::path& path) {
  return equal_in_any_case(path.extension().string(), ".gz");
}

void write_to(ByteSink sink, const Pattern& pattern, Format format, const WriteOptions& options) {
  require_inside(pattern.cells, pattern.bounds);
  Output output(std::move(sink));
  writer_for(format).write(output, pattern, options);
  if (options.on_warning) {
    if (const auto warning = loss_warning(pattern, format)) options.on_warning(*warning);
  }
  output.flush();
}

/// Runs `action` on a stream, and reports failure as an Error whatever its exception mask is.
template <class Action>
void use_stream(const std::ios& stream, const std::string& failure, Action action) {
  try {
    if (!stream.fail()) action();
  } catch (const std::ios::failure&) {
    throw Error(ErrorCode::io, failure);
  }
  if (stream.fail()) throw Error(ErrorCode::io, failure);
}

}  // namespace

Pattern read(std::istream& input, std::string_view name, const ReadOptions& options) {
  return read(input, name, options, {});
}

Pattern load(const std::filesystem::path& path, const ReadOptions& options) {
  return load(path, options, {});
}

Pattern read(std::istream& input, std::string_view name, const ReadOptions& options,
             const Interpretation& interpretation) {
  const std::string failure = "cannot read " + printable(name);
  const auto source = [&](std::span<char> bytes) {
    std::streamsize count = 0;
    use_stream(input, failure,
               [&] { count = input.rdbuf()->sgetn(bytes.data(), std::ssize(bytes)); });
    return static_cast<std::size_t>(count);
  };
  return read_from(source, name, {options, interpretation});
}

Pattern load(const std::filesystem::path& path, const ReadOptions& options,
             const Interpretation& interpretation) {
  const std::string name = path.string();
  const ReadSettings settings{options, interpretation};
  std::error_code ignored;
  // "xq4_153/glider.rle" is a missing file if there is such a folder.
  if (is_apgcode(name) && !exists(symlink_status(*path.begin(), ignored))) {
    return read_from(from_memory(name), name, settings);
  }
  system::InputFile file(path);
  return read_from([&](std::span<char> bytes) { return file.read(bytes); }, name, settings);
}

Pattern from_text(std::string_view text, const ReadOptions& options,
                  const Interpretation& interpretation) {
  return read_from(from_memory(text), "text", {options, interpretation});
}

std::string to_text(const Pattern& pattern, Format format, const WriteOptions& options) {
  if (!is_text(format)) {
    throw Error(ErrorCode::invalid_argument,
                "a " + std::string(writer_for(format).extension) + " file is not text");
  }
  std::string text;
  write_to([&](std::string_view bytes) { text += bytes; }, pattern, format, options);
  return text;
}

void write(std::ostream& output, const Pattern& pattern, Format format,
           const WriteOptions& options) {
  const std::string failure = "cannot write the pattern to the stream";
  const auto sink = [&](std::string_view bytes) {
    use_stream(output, failure, [&] { output.write(bytes.data(), std::ssize(bytes)).flush(); });
  };
  write_to(sink, pattern, format, options);
}

void save(const std::filesystem::path& path, const Pattern& pattern, const WriteOptions& options) {
  save(path, pattern, format_for(path), options);
}

void save(const std::filesystem::path& path, const Pattern& pattern, Format format,
          const WriteOptions& options) {
  system::OutputFile file(path);
  const ByteSink to_file = [&](std::string_view bytes) { file.write(bytes); };
  const auto write_pattern = [&](ByteSink sink) {
    write_to(std::move(sink), pattern, format, options);
  };
  if (names_gzip(path)) {
    write_gzip(to_file, write_pattern);
  } else {
    write_pattern(to_file);
  }
  file.commit();
}

Format format_named(std::string_view name) {
  if (const auto format = format_with_extension("." + std::string(name))) return *format;
  throw Error(ErrorCode::invalid_argument,
              "the format must be " + list_extensions("") + ", not '" + printable(name) + "'");
}

Format format_for(const std::filesystem::path& path) {
  const std::string extension = (names_gzip(path) ? path.stem() : path).extension().string();
  if (const auto format = format_with_extension(extension)) return *format;
  throw Error(ErrorCode::invalid_argument, "cannot write " + printable(path.string()) +
                                               ": the extension must be " + list_extensions(".") +
                                               ", with or without .gz");
}

void check_can_save(const std::filesystem::path& path) {
  if (format_for(path) == Format::png) require_libpng();
  if (names_gzip(path)) require_zlib();
  system::OutputFile::check(path);
}

}  // namespace lanelife::io
