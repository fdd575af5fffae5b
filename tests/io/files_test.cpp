#include "system/files.hpp"
#include "io/files_fixture.hpp"

namespace lanelife::io {
namespace {

TEST_F(Files, TheExtensionChoosesOnlyWhatIsWritten) {
  save(folder / "a.PBM", pattern);
  fs::rename(folder / "a.PBM", file);
  EXPECT_EQ(std::ifstream(file).get(), 'P');
  EXPECT_EQ(load(file), pattern);
  EXPECT_EQ(entries(), 1);
}

TEST_F(Files, AFileComesBeforeTheApgcodeOfItsName) {
  const fs::path usual = fs::current_path();
  fs::current_path(folder);
  EXPECT_EQ(load("xs4_33").cells, cells("## ##"));
  EXPECT_EQ(error_from([] { load("xs4_33.rle"); }),
            "cannot read xs4_33.rle: No such file or directory");
  std::ofstream("xs4_33") << "bo$2bo$3o!";
  EXPECT_EQ(load("xs4_33").cells, glider());
  fs::current_path(usual);
}

TEST_F(Files, ReadFailuresNameTheFileAndTheCause) {
  EXPECT_EQ(error_from([&] { load(file); }),
            "cannot read " + file.string() + ": No such file or directory");
  EXPECT_EQ(error_from([&] { load(folder); }),
            "cannot read " + folder.string() + ": Is a directory");
  std::ifstream unopened(file);
  EXPECT_EQ(error_from([&] { read(unopened, "in"); }), "cannot read in");
}

TEST_F(Files, AnErrorCarriesTheErrnoOfTheCallThatFailed) {
  EXPECT_EQ(code_from([&] { load(file); }), ENOENT);
  EXPECT_EQ(code_from([&] { load(folder); }), EISDIR);
  EXPECT_EQ(code_from([&] { save(folder / "a.txt", pattern); }), 0);
  EXPECT_EQ(code_from([] { parse("x = 1, y = 1, rule = B9\no!"); }), 0);
}

TEST_F(Files, BadOutputPathsAreFoundInAdvance) {
  const auto expect_refusal = [](const fs::path& path, const std::string& cause) {
    EXPECT_EQ(error_from([&] { check_can_save(path); }),
              "cannot write " + path.string() + ": " + cause);
  };
  check_can_save(file);
  EXPECT_EQ(entries(), 0);
  expect_refusal(folder / "a.txt",
                 "the extension must be .rle, .cells, .lif, .life, .pbm, .npy, .mc or .png, with "
                 "or without .gz");
  expect_refusal(folder / "missing/a.rle", "No such file or directory");
  fs::create_directory(file);
  expect_refusal(file, "Is a directory");
}

TEST_F(Files, TheOldFileIsWholeUntilTheCommit) {
  save(file, pattern);
  {
    system::OutputFile abandoned(file);
    abandoned.write("half");
    EXPECT_EQ(load(file), pattern);
  }
  EXPECT_EQ(load(file), pattern);
  EXPECT_EQ(entries(), 1);

  system::OutputFile replacement(file);
  replacement.write("a\n\x1A\r\n");
  replacement.commit();
  EXPECT_EQ(content(), "a\n\x1A\r\n");
  EXPECT_EQ(entries(), 1);
}

TEST_F(Files, ANameMayHaveAnyLetters) {
  save(folder / u8"é生命.rle", pattern);
  EXPECT_EQ(load(folder / system::path_from("é生命.rle")), pattern);
}

TEST_F(Files, AFailedStreamIsAnError) {
  struct Full : std::streambuf {
  } full;
  std::ostream stream(&full);
  EXPECT_THROW(write(stream, pattern, Format::rle), Error);
}

}  // namespace
}  // namespace lanelife::io
