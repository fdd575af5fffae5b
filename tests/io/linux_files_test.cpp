#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include <lanelife/soup.hpp>

#include "io/files_fixture.hpp"
#include "system/files.hpp"

namespace lanelife::io {
namespace {

TEST_F(Files, AFullDeviceGivesItsErrno) {
  fs::create_symlink("/dev/full", file);
  EXPECT_EQ(code_from([&] { save(file, pattern); }), ENOSPC);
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
