#include "core/text.h"

#include "core/suggest.h"
#include "tests/support/helpers.h"

namespace lexgrid::test {
namespace {

TEST(Text, TrimsUnicodeSpacesAtTheEndsOnly) {
  EXPECT_EQ(trim("\u00A0 a\u00A0b\t\u2003"), "a\u00A0b");
  EXPECT_EQ(trim(" \u00A0"), "");
  EXPECT_EQ(trim("voilà"), "voilà");  // Its last byte is that of a no-break space.
}

TEST(Text, LowercasesBeyondAscii) {
  EXPECT_EQ(lowercase("ÉPOCA Ñ"), "época ñ");
  EXPECT_EQ(caseless("E\u0301poca"), caseless("época"));
}

TEST(Suggest, OffersTheNearestNameOrAllOfThem) {
  EXPECT_EQ(unknown_name("ranker", "Vot", {"frequency", "vote"}), "unknown ranker 'Vot'; did you mean 'vote'?");
  EXPECT_EQ(unknown_name("ranker", "xgboost", {"frequency", "vote"}),
            "unknown ranker 'xgboost'; choose from frequency, vote");
}

}  // namespace
}  // namespace lexgrid::test
