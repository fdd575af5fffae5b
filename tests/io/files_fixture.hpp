#pragma once

#include <fstream>
#include <iterator>
#include <random>

#include "io/support.hpp"

namespace lanelife::io {

namespace fs = std::filesystem;

class Files : public testing::Test {
 protected:
  void SetUp() override {
    folder = testing::TempDir() + "lanelife-" + std::to_string(std::random_device()());
    ASSERT_TRUE(fs::create_directory(folder));
    file = folder / "out.rle";
  }
  void TearDown() override { fs::remove_all(folder); }

  [[nodiscard]] auto entries() const { return std::distance(fs::directory_iterator(folder), {}); }
  [[nodiscard]] std::string content() const {
    return (std::ostringstream() << std::ifstream(file, std::ios::binary).rdbuf()).str();
  }

  fs::path folder;
  fs::path file;
  const Pattern pattern{.cells = glider({5, 6}), .generation = 7};
};

/// The system_code() of what the action throws, or -1.
int code_from(const auto& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.system_code();
  }
  return -1;
}

}  // namespace lanelife::io
