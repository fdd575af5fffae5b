#include "sandbox.hpp"

#include <algorithm>
#include <ostream>
#include <utility>

std::ostream& lanelife::process::operator<<(std::ostream& stream, const Outcome& outcome) {
  return stream << "status " << outcome.status << "\nout: " << outcome.out
                << "\nerr: " << outcome.err;
}

namespace lanelife::test {

namespace fs = std::filesystem;

Sandbox::Sandbox() { fs::create_directory(folder()); }

Outcome Sandbox::run(const fs::path& program, std::vector<std::string> arguments,
                     RunOptions options) const {
  arguments.insert(arguments.begin(), program);
  options.folder = folder();
  return temporary_.run(std::move(arguments), options);
}

void Sandbox::write(const std::string& name, const std::string& content) const {
  process::write_file(folder() / name, content);
}

std::string Sandbox::read(const std::string& name) const {
  return process::read_file(folder() / name);
}

std::vector<std::string> Sandbox::list() const {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder())) {
    names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace lanelife::test
