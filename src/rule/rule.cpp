#include <algorithm>
#include <bit>
#include <cctype>

#include <lanelife/error.hpp>
#include <lanelife/rule.hpp>

namespace lanelife {

Rule::Rule() {
  constexpr unsigned centre = 16;
  for (unsigned cells = 0; cells < table_.size(); ++cells) {
    const int neighbours = std::popcount(cells & ~centre);
    table_[cells] = neighbours == 3 || (neighbours == 2 && (cells & centre) != 0);
  }
}

Rule Rule::parse(std::string_view text) {
  std::string plain;
  for (const unsigned char letter : text) {
    if (std::isspace(letter) == 0) plain += static_cast<char>(std::tolower(letter));
  }
  if (const std::size_t swapped = plain.find("32"); swapped != std::string::npos) {
    std::swap(plain[swapped], plain[swapped + 1]);
  }
  for (const char* spelling : {"b3/s23", "b3s23", "s23/b3", "s23b3", "23/3", "b3/23", "life"}) {
    if (plain == spelling) return {};
  }
  throw Error(ErrorCode::unsupported,
              "the rule '" + std::string(text) + "' is not supported: only B3/S23 is");
}

std::string to_string(const Rule& /*rule*/) { return "B3/S23"; }

}  // namespace lanelife
