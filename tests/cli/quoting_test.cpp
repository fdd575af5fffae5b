#include "tools/common/quoting.hpp"

#include <gtest/gtest.h>

#include "fixture.hpp"

namespace lanelife::test {
namespace {

using Quoting = CommandLine;

TEST_F(Quoting, AShellWordIsAsPlainAsItCanBe) {
  EXPECT_EQ(cli::shell_word("B3/S23"), "B3/S23");
  EXPECT_EQ(cli::shell_word(""), "''");
  EXPECT_EQ(cli::shell_word("café's $x"), R"('café'\''s $x')");
  EXPECT_EQ(cli::shell_word("é\x1b[2J\xff"), R"($'é\033[2J\377')");
  EXPECT_EQ(cli::shell_path("-x.npy"), "./-x.npy");
  EXPECT_EQ(cli::shell_path("a/-x.npy"), "a/-x.npy");
}

TEST_F(Quoting, AShellReadsEveryByteBack) {
  std::string command = "printf %s";
  std::string expected;
  for (int byte = 1; byte < 256; ++byte) {
    const std::string text = static_cast<char>(byte) + std::string(R"(1a'\n)");
    command += " " + cli::shell_word(text);
    expected += text;
  }
  EXPECT_EQ(cli::terminal_text(command), command);
  EXPECT_EQ(sandbox.run("/bin/bash", {"-c", command}).out, expected);
}

TEST_F(Quoting, TextKeepsUtf8AndLosesControlCodes) {
  EXPECT_EQ(cli::terminal_text("é 生命 🙂 <&>"), "é 生命 🙂 <&>");
  EXPECT_EQ(cli::terminal_text("\x1b\n\x7f\xc2\x9b"), R"(\x1b\x0a\x7f\xc2\x9b)");
  // Overlong, a surrogate, and cut short.
  EXPECT_EQ(cli::terminal_text("\xc0\xafé\xed\xa0\x80\xe7\x94"),
            R"(\xc0\xafé\xed\xa0\x80\xe7\x94)");
  EXPECT_EQ(cli::terminal_lines("\té\r\n"), "\té\\x0d\n");
  EXPECT_EQ(cli::xml_text("é\x01\xef\xbf\xbf\n"), "é\\x01\\xef\\xbf\\xbf\n");
}

}  // namespace
}  // namespace lanelife::test
