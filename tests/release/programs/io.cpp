// Prints all that each named file holds, and then uses the rest of <lanelife/io.hpp>.
#include <filesystem>
#include <sstream>
#include <string>

#include <lanelife/io.hpp>

#include "print.hpp"

using namespace lanelife;

namespace {

void print_pattern(const std::string& label, const io::Pattern& pattern) {
  print(label.c_str(), to_string(RuleString{pattern.rule, pattern.bounds}), "at generation",
        pattern.generation);
  if (!pattern.name.empty()) print("  name", pattern.name);
  if (!pattern.author.empty()) print("  author", pattern.author);
  for (const std::string& comment : pattern.comments) print("  comment", comment);
  std::cout << "  runs:";
  pattern.cells.for_each_run([](Point start, std::int64_t length) {
    std::cout << ' ' << start.x << ',' << start.y << '+' << length;
  });
  std::cout << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  const io::WarningHandler warn = [](const std::string& message) { print("warning", message); };
  for (int i = 1; i < argc; ++i) {
    const std::filesystem::path path = argv[i];
    print_pattern(path.filename(), io::load(path, {.on_warning = warn}));
  }

  const io::Pattern glider{
      io::load("xq4_153").cells, Rule::parse("B36/S23"), {{10, 8}}, 12, "Glider", "Guy", {"Small"}};
  for (const char* name : {"a.rle", "a.pbm", "a.npy", "a.cells", "a.lif", "a.mc", "a.png"}) {
    bool warned = false;
    std::stringstream stream;
    io::write(stream, glider, io::format_for(name),
              {1 << 24, [&](const std::string&) { warned = true; }});
    print(name, static_cast<int>(io::format_for(name)), warned, io::read(stream, name) == glider);
  }
  io::check_can_save("saved.rle.gz");
  io::save("saved.rle.gz", glider);
  print_pattern("replaced", io::load("saved.rle.gz", {Rule(), Bounds{{9, 9}, Edges::dead()},
                                                      Size{9, 9}, 1 << 24, warn}));
  print_error("missing", [] { io::load("missing.rle"); });
}
