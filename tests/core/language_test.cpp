#include "core/language.h"

#include "core/text.h"
#include "tests/support/helpers.h"

namespace lexgrid::test {
namespace {

TEST(Language, HasOneCodeHoweverItIsWritten) {
  for (const char* text : {"en", "EN", "en.", "English", "eng", "en-US", "en_GB"})
    EXPECT_EQ(language_code(text), "en") << text;
  EXPECT_EQ(language_code("Español"), "es");
  EXPECT_EQ(language_code("fil"), "fil");
  EXPECT_THAT(error_of([] { language_code("Englsh"); }), HasSubstr("ISO 639 code"));
}

TEST(Language, DecidesTheCaseOfItsLetters) {
  EXPECT_EQ(lowercase_in("İyi Irmak", "tr"), "iyi ırmak");
  EXPECT_EQ(lowercase_in("Irmak", "en"), "irmak");
  EXPECT_NE(caseless("Irmak", "tr"), caseless("irmak", "tr"));
}

}  // namespace
}  // namespace lexgrid::test
