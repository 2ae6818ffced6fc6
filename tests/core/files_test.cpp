#include "core/files.h"

#include "core/text_file.h"
#include "tests/support/helpers.h"

namespace lexgrid::test {
namespace {

using std::string_literals::operator""s;

TEST(TextFile, GivesTheSameTextHoweverItWasSaved) {
  const TemporaryFolder folder;
  for (const std::string& bytes :
       {"é\nb\n"s, "é\r\nb\r\n"s, "é\rb\r"s, "\uFEFFé\nb\n"s, "\xFF\xFE\xE9\0\r\0\n\0b\0\n\0"s}) {
    EXPECT_EQ(read_text(folder.write("a", bytes)), "é\nb\n");
  }
  EXPECT_EQ(read_text(folder.write("a", "\xE9\nb\n"), "windows-1252"), "é\nb\n");
}

TEST(TextFile, NamesTheLineOfBytesThatAreNotText) {
  const TemporaryFolder folder;
  EXPECT_THAT(error_of([&] { read_text(folder.write("a", "one\r\ntw\xE9 \r\n")); }),
              HasSubstr("a:2: this is not utf-8 text"));
  EXPECT_THAT(error_of([&] { read_text(folder.write("a", "one\ntw\xC3")); }), HasSubstr("a:2:"));
  EXPECT_THAT(error_of([&] { read_text(folder / "a", "klingon"); }), HasSubstr("unknown encoding 'klingon'"));
}

TEST(Files, NameTheCauseOfAFailure) {
  const TemporaryFolder folder;
  EXPECT_THAT(error_of([&] { read_text(folder / "absent"); }), HasSubstr("No such file"));
  EXPECT_THAT(error_of([&] { read_text(folder.path()); }), HasSubstr("Is a directory"));
  EXPECT_THAT(error_of([&] { read_file(folder.write("a", "12345"), 4); }), HasSubstr("larger than the limit"));
  EXPECT_THAT(error_of([&] { read_gzip_file(folder / "a", 100); }), HasSubstr("not a whole gzip file"));
  EXPECT_THAT(error_of([] { File("/dev/full", File::Mode::append).write("x"); }), HasSubstr("No space left on device"));
}

}  // namespace
}  // namespace lexgrid::test
