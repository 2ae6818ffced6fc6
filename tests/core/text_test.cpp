#include "core/text.h"

#include "core/digest.h"
#include "core/files.h"
#include "core/suggest.h"
#include "core/text_file.h"
#include "tests/support/helpers.h"

namespace lexgrid::test {
namespace {

using std::string_literals::operator""s;

TEST(Text, TrimsUnicodeSpacesAtTheEndsOnly) {
  EXPECT_EQ(trim("\u00A0 a\u00A0b\t\u2003"), "a\u00A0b");
  EXPECT_EQ(trim(" \u00A0"), "");
  EXPECT_EQ(trim("voilà"), "voilà");  // Its last byte is that of a no-break space.
}

TEST(Text, LowercasesBeyondAscii) {
  EXPECT_EQ(lowercase("ÉPOCA Ñ"), "época ñ");
  EXPECT_EQ(caseless("E\u0301poca"), caseless("época"));
}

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

TEST(Digest, MatchesPublishedValues) {
  const TemporaryFolder folder;
  EXPECT_EQ(sha256_of_file(folder.write("a", "abc")),
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_EQ(git_blob_hash_of_file(folder.write("a", "")), "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391");
}

TEST(Digest, KeysTellFieldBoundariesApart) {
  EXPECT_NE(KeyBuilder("k").add("ab").add("c").finish(), KeyBuilder("k").add("a").add("bc").finish());
}

TEST(Suggest, OffersTheNearestNameOrAllOfThem) {
  EXPECT_EQ(unknown_name("ranker", "Vot", {"frequency", "vote"}), "unknown ranker 'Vot'; did you mean 'vote'?");
  EXPECT_EQ(unknown_name("ranker", "xgboost", {"frequency", "vote"}),
            "unknown ranker 'xgboost'; choose from frequency, vote");
}

}  // namespace
}  // namespace lexgrid::test
