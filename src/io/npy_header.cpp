#include "io/npy_header.hpp"

#include <charconv>
#include <set>

#include "io/text.hpp"

namespace lanelife::io {
namespace {

constexpr std::size_t longest_header = std::size_t{1} << 20;

/// Reads the little of Python that a header needs.
class Dictionary {
 public:
  Dictionary(std::string_view text, const Input& input) : rest_(text), input_(input) {}

  NpyHeader parse() {
    NpyHeader header;
    std::set<std::string_view> missing = {"descr", "fortran_order", "shape"};
    list("{", "}", [&] {
      const std::string_view key = string();
      if (missing.erase(key) == 0) fail("it has an unknown or repeated key, " + quote(key));
      expect(":");
      if (key == "descr") header.element_bytes = element_bytes();
      if (key == "fortran_order") header.fortran_order = truth();
      if (key == "shape") list("(", ")", [&] { header.shape.push_back(extent()); });
    });
    if (!missing.empty()) fail("it has no " + quote(*missing.begin()));
    skip_space();
    if (!rest_.empty()) fail_expecting("its end");
    return header;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    input_.fail({}, "the array's header is damaged: " + cause);
  }
  [[noreturn]] void fail_expecting(const std::string& what) const {
    fail("expected " + what + ", found " + (rest_.empty() ? "its end" : quote(rest_)));
  }
  [[noreturn]] void refuse_type(const std::string& name) const {
    input_.fail({},
                "the array holds " + name +
                    ", not bools or integers; save it as bool, such as with array != 0",
                ErrorCode::unsupported);
  }

  void skip_space() {
    while (!rest_.empty() && is_space(rest_.front())) rest_.remove_prefix(1);
  }
  bool take(std::string_view token) {
    skip_space();
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }
  void expect(std::string_view token) {
    if (!take(token)) fail_expecting(quote(token));
  }
  template <class ReadItem>
  void list(std::string_view open, std::string_view close, const ReadItem& read_item) {
    expect(open);
    while (!take(close)) {
      read_item();
      if (!take(",")) return expect(close);
    }
  }

  std::string_view string() {
    const bool double_quotes = take("\"");
    if (!double_quotes && !take("'")) fail_expecting("a string");
    const std::string_view text = rest_.substr(0, rest_.find(double_quotes ? '"' : '\''));
    rest_.remove_prefix(text.size());
    expect(double_quotes ? "\"" : "'");
    return text;
  }

  bool truth() {
    if (take("True")) return true;
    if (!take("False")) fail_expecting("True or False");
    return false;
  }

  std::uint64_t extent() {
    std::uint64_t number = 0;
    const auto [stop, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    if (error != std::errc{}) fail_expecting("a length from 0 to 2^64 - 1");
    rest_.remove_prefix(stop - rest_.data());
    take("L");  // Python 2 wrote it.
    return number;
  }

  std::size_t element_bytes() {
    if (take("[")) refuse_type("records");
    const std::string_view descr = string();
    const std::string_view type = descr.substr(has_any_of(descr.substr(0, 1), "<>|=") ? 1 : 0);
    if (type == "b1" || type == "?") return 1;
    if (type.size() == 2 && has_only(type.substr(0, 1), "iu") && has_only(type.substr(1), "1248")) {
      return type[1] - '0';
    }
    refuse_type((type.starts_with('f') ? "floats of type " : "the type ") + quote(descr));
  }

  std::string_view rest_;
  const Input& input_;
};

std::string_view look_at_header(Input& input, std::size_t count) {
  const std::string_view bytes = input.look_ahead(count);
  if (bytes.size() < count) input.fail({}, "the file is cut off: it ends in the array's header");
  return bytes.substr(0, count);
}

}  // namespace

NpyHeader read_npy_header(Input& input) {
  const std::string_view magic = input.look_ahead(npy_magic.size()).substr(0, npy_magic.size());
  if (magic.empty()) input.fail({}, "the file is empty");
  if (magic.starts_with("PK")) input.fail({}, "this is a zip or .npz file; unzip its .npy first");
  if (!npy_magic.starts_with(magic)) input.fail({}, "this is not a NumPy .npy file");

  const std::size_t length_at = npy_magic.size() + 2;
  const int version = static_cast<unsigned char>(look_at_header(input, length_at)[length_at - 2]);
  if (version < 1 || version > 3) {
    input.fail({}, "the .npy version is " + std::to_string(version) + "; only 1 to 3 can be read",
               ErrorCode::unsupported);
  }
  const std::size_t text_at = length_at + (version == 1 ? 2 : 4);
  const std::string_view start = look_at_header(input, text_at);
  std::size_t length = 0;
  for (std::size_t i = text_at; i-- > length_at;) {
    length = length << 8 | static_cast<unsigned char>(start[i]);
  }
  if (length > longest_header) input.fail({}, "the array's header is longer than 1 MiB");

  const std::string_view text = look_at_header(input, text_at + length).substr(text_at);
  NpyHeader header = Dictionary(text, input).parse();
  header.length = text_at + length;
  input.skip(header.length);
  return header;
}

std::string npy_header(std::span<const std::uint64_t> shape) {
  constexpr std::size_t text_at = npy_magic.size() + 4;
  std::string text =
      "{'descr': '|u1', 'fortran_order': False, 'shape': " + shape_text(shape) + ", }";
  text.append(63 - (text_at + text.size()) % 64, ' ') += '\n';
  return std::string(npy_magic) + '\1' + '\0' + static_cast<char>(text.size() % 256) +
         static_cast<char>(text.size() / 256) + text;
}

std::string shape_text(std::span<const std::uint64_t> shape) {
  std::string text = "(";
  for (const std::uint64_t extent : shape) {
    text.append(text.size() > 1 ? ", " : "").append(std::to_string(extent));
  }
  return text + (shape.size() == 1 ? ",)" : ")");
}

}  // namespace lanelife::io
