#include "core/io/files.h"

#include <fmt/format.h>

#include "core/io/packed_file.h"
#include "core/io/text_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

using std::string_literals::operator""s;

TEST(TextFile, GivesTheSameTextHoweverItWasSaved) {
  const TemporaryFolder folder;
  for (const std::string& bytes :
       {"é\nb\n"s, "é\r\nb\r\n"s, "é\rb\r"s, "\uFEFFé\nb\n"s, "\xFF\xFE\xE9\0\r\0\n\0b\0\n\0"s}) {
    EXPECT_EQ(read_text(folder.write("a", bytes)), "é\nb\n");
  }
  EXPECT_EQ(read_text(folder.write("a", "\xE9\nb\n"), {"windows-1252"}), "é\nb\n");
}

TEST(TextFile, NamesTheLineOfBytesThatAreNotText) {
  const TemporaryFolder folder;
  EXPECT_THAT(error_of([&] { read_text(folder.write("a", "one\r\ntw\xE9 \r\n")); }),
              HasSubstr("a:2: this is not utf-8 text"));
  EXPECT_THAT(error_of([&] { read_text(folder.write("a", "one\ntw\xC3")); }), HasSubstr("a:2:"));
  EXPECT_THAT(error_of([&] { read_text(folder / "a", {"klingon"}); }), HasSubstr("unknown encoding 'klingon'"));
}

TEST(Files, NameTheCauseOfAFailure) {
  const TemporaryFolder folder;
  EXPECT_THAT(error_of([&] { read_text(folder / "absent"); }), HasSubstr("No such file"));
  EXPECT_THAT(error_of([&] { read_text(folder.path()); }), HasSubstr("Is a directory"));
  EXPECT_THAT(error_of([&] { read_file(folder.write("a", "12345"), 4); }), HasSubstr("larger than the limit"));
  EXPECT_THAT(error_of([] { File("/dev/full", File::Mode::append).write("x"); }), HasSubstr("No space left on device"));
}

TEST(PackedFiles, GiveTheirTextAndAreRefusedWhenCutOrPastTheLimit) {
  REQUIRE_PYTHON();
  const TemporaryFolder folder;
  std::string text;
  for (int line = 0; line < 20'000; ++line) text += fmt::format("word{} {}\n", line, line * line);
  folder.write("plain", text);
  folder.write("pack.py", R"(
import bz2, gzip, lzma, zipfile
text = open("plain", "rb").read()
for module in (bz2, gzip, lzma):
    open(module.__name__, "wb").write(module.compress(text))
with zipfile.ZipFile("zip", "w", zipfile.ZIP_DEFLATED) as archive:
    archive.write("plain")
)");
  ASSERT_EQ(shell(fmt::format("cd {} && {} pack.py", shell_word(folder.path()), shell_word(python_program()))).status,
            0);
  for (const char* name : {"bz2", "gzip", "lzma", "zip"}) {
    EXPECT_TRUE(read_text(folder / name) == text) << name;
    EXPECT_THAT(error_of([&] { read_unpacked(folder / name, text.size() - 1); }), HasSubstr("larger than the limit"));
    const std::string packed = contents_of(folder / name);
    const fs::path cut = folder.write("cut", packed.substr(0, packed.size() / 2));
    EXPECT_THAT(error_of([&] { read_text(cut); }), HasSubstr("cut off or damaged")) << name;
  }
}

}  // namespace
}  // namespace lexgrid::test
