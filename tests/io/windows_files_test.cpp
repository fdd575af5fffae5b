#include "io/files_fixture.hpp"
#include "system/files.hpp"

namespace lanelife::io {
namespace {

TEST_F(Files, AReadOnlyFileIsNotReplaced) {
  save(file, pattern);
  fs::permissions(file, fs::perms::owner_read);
  EXPECT_EQ(code_from([&] { save(file, {}); }), EACCES);
  EXPECT_EQ(load(file), pattern);
  fs::permissions(file, fs::perms::all);
}

TEST_F(Files, AFileThatIsHeldOpenStaysAndTheNewOneIsKeptBesideIt) {
  save(file, pattern);
  const std::ifstream held(file);
  EXPECT_NE(error_from([&] { save(file, {}); }).find("; the new file is "), std::string::npos);
  EXPECT_EQ(load(file), pattern);
  EXPECT_EQ(entries(), 2);
}

TEST_F(Files, ADeviceIsWrittenRatherThanReplaced) {
  system::OutputFile nothing("NUL");
  nothing.write("text");
  EXPECT_EQ(code_from([&] { nothing.commit(); }), -1);
}

}  // namespace
}  // namespace lanelife::io
