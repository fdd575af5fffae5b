#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>

#include <lanelife/soup.hpp>

#include "io/support.hpp"
#include "system/files.hpp"

namespace lanelife::io {
namespace {

namespace fs = std::filesystem;

class Files : public testing::Test {
 protected:
  void SetUp() override {
    std::string name = testing::TempDir() + "lanelife-XXXXXX";
    ASSERT_NE(::mkdtemp(name.data()), nullptr);
    folder = name;
    file = folder / "out.rle";
  }
  void TearDown() override { fs::remove_all(folder); }

  [[nodiscard]] auto entries() const { return std::distance(fs::directory_iterator(folder), {}); }
  [[nodiscard]] std::string content() const {
    return (std::ostringstream() << std::ifstream(file).rdbuf()).str();
  }

  fs::path folder;
  fs::path file;
  const Pattern pattern{.cells = glider({5, 6}), .generation = 7};
};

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
  const auto code_from = [](const auto& action) {
    try {
      action();
    } catch (const Error& error) {
      return error.system_code();
    }
    return -1;
  };
  EXPECT_EQ(code_from([&] { load(file); }), ENOENT);
  EXPECT_EQ(code_from([&] { load(folder); }), EISDIR);
  fs::create_symlink("/dev/full", file);
  EXPECT_EQ(code_from([&] { save(file, pattern); }), ENOSPC);
  EXPECT_EQ(code_from([&] { save(folder / "a.txt", pattern); }), 0);
  EXPECT_EQ(code_from([] { parse("x = 1, y = 1, rule = B9\no!"); }), 0);
}

TEST_F(Files, AnOpenDescriptorIsWrittenRatherThanReplaced) {
  const system::Descriptor log(::open(file.c_str(), O_WRONLY | O_CREAT, 0600));
  const std::string number = std::to_string(log.get());
  fs::create_symlink("/dev/fd/" + number, folder / "link");
  for (const fs::path& path :
       {fs::path("/dev/fd") / number, fs::path("/proc/self/fd") / number, folder / "link"}) {
    ASSERT_EQ(::write(log.get(), "a", 1), 1);
    system::OutputFile::check(path);
    system::OutputFile output(path);
    output.write("b");
    output.commit();
  }
  EXPECT_EQ(content(), "ababab");

  const system::Descriptor input(::open(file.c_str(), O_RDONLY));
  const std::string path = "/dev/fd/" + std::to_string(input.get());
  EXPECT_EQ(error_from([&] { system::OutputFile::check(path); }),
            "cannot write " + path + ": Bad file descriptor");
}

TEST_F(Files, TheFileBehindStandardOutputIsAppendedTo) {
  std::ofstream(file) << "log\n";
  const auto save_with_output_redirected = [&] {
    ::dup2(::open(file.c_str(), O_WRONLY | O_APPEND), STDOUT_FILENO);
    save(file, pattern);
    ::_exit(::write(STDOUT_FILENO, "end", 3) == 3 ? 0 : 1);
  };
  EXPECT_EXIT(save_with_output_redirected(), testing::ExitedWithCode(0), "");
  EXPECT_EQ(content(), "log\n" + written(pattern, Format::rle) + "end");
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

TEST_F(Files, AReadOnlyFileIsNotReplaced) {
  fs::permissions(folder, fs::perms::all);
  const auto save_twice = [&] {
    // Root may write any file, so the child process becomes another user.
    constexpr uid_t nobody = 65534;
    if (::geteuid() == 0 && ::setuid(nobody) != 0) std::_Exit(1);
    save(file, pattern);
    fs::permissions(file, fs::perms::owner_read);
    std::fputs(error_from([&] { save(file, {}); }).c_str(), stderr);
    std::_Exit(0);
  };
  EXPECT_EXIT(save_twice(), testing::ExitedWithCode(0),
              testing::Eq("cannot write " + file.string() + ": Permission denied"));
  EXPECT_EQ(load(file), pattern);
}

TEST_F(Files, AFailedWriteLeavesTheOldFileAndNothingElse) {
  save(file, pattern);
  const Pattern large{.cells = CellSet(soup({500, 500}))};

  rlimit usual{};
  ASSERT_EQ(::getrlimit(RLIMIT_FSIZE, &usual), 0);
  const rlimit small{1000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ASSERT_EQ(::setrlimit(RLIMIT_FSIZE, &small), 0);
  const std::string error = error_from([&] { save(file, large); });
  ::setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  EXPECT_EQ(error, "cannot write " + file.string() + ": File too large");
  EXPECT_EQ(load(file), pattern);
  EXPECT_EQ(entries(), 1);
}

TEST_F(Files, AKillInMidWriteLeavesTheOldFileAndNothingElse) {
  save(file, pattern);
  const auto die_after_1000_bytes = [&] {
    std::signal(SIGXFSZ, [](int) { ::raise(SIGKILL); });
    const rlimit small{1000, 1000};
    ::setrlimit(RLIMIT_FSIZE, &small);
    save(file, {.cells = CellSet(soup({500, 500}))});
  };
  EXPECT_EXIT(die_after_1000_bytes(), testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(load(file), pattern);

  const int nameless = ::open(folder.c_str(), O_WRONLY | O_TMPFILE, 0600);
  if (nameless < 0) GTEST_SKIP() << "this file system has no nameless files";
  ::close(nameless);
  EXPECT_EQ(entries(), 1);
}

TEST_F(Files, AFailedStreamIsAnError) {
  struct Full : std::streambuf {
  } full;
  std::ostream stream(&full);
  EXPECT_THROW(write(stream, pattern, Format::rle), Error);
}

TEST_F(Files, LinksAndPermissionsOutliveReplacement) {
  const fs::path link = folder / "link.rle";
  fs::create_symlink("out.rle", link);
  save(link, {});
  fs::permissions(file, fs::perms{0604});
  save(link, pattern);
  EXPECT_TRUE(fs::is_symlink(link));
  EXPECT_EQ(fs::status(file).permissions(), fs::perms{0604});
  EXPECT_EQ(load(file), pattern);
}

TEST_F(Files, APipeIsWrittenRatherThanReplaced) {
  ASSERT_EQ(::mkfifo(file.c_str(), 0600), 0);
  check_can_save(file);  // This must not wait for a reader.
  const int reader = ::open(file.c_str(), O_RDONLY | O_NONBLOCK);
  ASSERT_GE(reader, 0);
  save(file, pattern);
  const std::string expected = written(pattern, Format::rle);
  std::string received(expected.size(), ' ');
  EXPECT_EQ(::read(reader, received.data(), received.size()), std::ssize(expected));
  ::close(reader);
  EXPECT_EQ(received, expected);
  EXPECT_TRUE(fs::is_fifo(file));
}

}  // namespace
}  // namespace lanelife::io
