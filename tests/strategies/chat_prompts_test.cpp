#include "strategies/generation/chat_prompts.h"

#include "tests/support/helpers.h"

namespace lexgrid::test {
namespace {

TEST(ChatReplies, GiveTheirWordsInAnyUsualLayout) {
  for (const char* reply :
       {"big, Very Large; huge.", "big\n2. very large\n3. huge", "So: 1. big 2. very large 3. huge",
        "The words are big, very large, and huge.",
        "Sure! Here are some:\n1. **Big** - of size, or so\n2) very large (a, b)\n3. \"huge\"\nHope it helps",
        "<think>small, tiny</think>Words: big, very  large, huge, big", "- big\r\n- very large\r\n• huge: enormous",
        "**1.** big — of size\n   - Example: a hall\n2. very large – more, by far\n3. huge",
        "1) big 2) very large 3) huge", "- big\n  - Meaning: wide\n- very large\n- huge",
        "Sure, here you go!\nbig\nvery large\nhuge", "Las palabras son big, very large y huge."}) {
    EXPECT_THAT(words_in_reply(reply), ElementsAre("big", "very large", "huge")) << reply;
  }
  EXPECT_THAT(words_in_reply("<think>okay, hmm"), IsEmpty());
  EXPECT_THAT(words_in_reply("I cannot help with that request at all."), IsEmpty());
}

}  // namespace
}  // namespace lexgrid::test
