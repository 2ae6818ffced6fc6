#include "strategies/generation/chat_replies.h"

#include "tests/support/helpers.h"

namespace lexgrid::test {
namespace {

TEST(ChatReplies, GiveTheirWordsInAnyUsualLayout) {
  for (const char* reply :
       {"big, very large; huge.", "big\n2. very large\n3. huge", "So: 1. big 2. very large 3. huge",
        "The words are big, very large, and huge.",
        "Sure! Here are some:\n1. **big** - of size, or so\n2) very large (a, b)\n3. \"huge\"\nHope it helps",
        "<think>small, tiny</think>Words: big, very  large, huge", "- big\r\n- very large\r\n• huge: enormous",
        "**1.** big — of size\n   - Example: a hall\n2. very large – more, by far\n3. huge",
        "1) big 2) very large 3) huge", "- big\n  - Meaning: wide\n- very large\n- huge",
        "Sure, here you go!\nbig\nvery large\nhuge", "Las palabras son big, very large y huge.",
        "a) big\nb) very large\nc) huge", "big, very large, huge\n\nOf these, the first is best.",
        "big\nvery large\nhuge\n\nLet me know if you need more!", "```\nbig\nvery large\nhuge\n```",
        "| # | Word | Why |\n|---|---|---|\n| 1 | big | short |\n| 2 | very large | plain |\n| 3 | huge | common |"}) {
    EXPECT_THAT(words_in_reply(reply), ElementsAre("big", "very large", "huge")) << reply;
  }
}

TEST(ChatReplies, MayBeJsonOfAnyUsualShape) {
  for (const char* reply : {R"({"words": ["big", "very large", "huge"]})", R"(["big", "very large", "huge"])",
                            "Here:\n```json\n[\"big\", \"very large\", \"huge\"]\n```\nDone.",
                            R"({"target": "vast", "substitutes": ["big", "very large", "huge"], "note": "plain"})",
                            R"([{"word": "big", "why": "short"}, {"word": "very large"}, {"word": "huge"}])",
                            R"({"big": 0.9, "very large": 0.5, "huge": 0.1})"}) {
    EXPECT_THAT(words_in_reply(reply), ElementsAre("big", "very large", "huge")) << reply;
  }
}

TEST(ChatReplies, MayUseTheCommasAndNumbersOfOtherScripts) {
  EXPECT_THAT(words_in_reply("広い、大きい、でかい。"), ElementsAre("広い", "大きい", "でかい"));
  EXPECT_THAT(words_in_reply("１．宽\n２．大"), ElementsAre("宽", "大"));
  EXPECT_THAT(words_in_reply("كبير، واسع"), ElementsAre("كبير", "واسع"));
}

TEST(ChatReplies, ThatRefuseOrOnlyThinkListNothing) {
  for (const char* reply : {"<think>okay, hmm", "I cannot help with that request at all.",
                            "I'm sorry, I can't do that.", "Lo siento, no puedo.", R"({"error": "not allowed"})"}) {
    EXPECT_THAT(words_in_reply(reply), IsEmpty()) << reply;
  }
  EXPECT_THAT(words_in_reply("1. **Read the sentence:** a hall\n2. **Find the sense:** of size\n3. **Draft", true),
              IsEmpty());
}

TEST(ChatReplies, ThatAreCutOffLoseTheirLastWord) {
  for (const char* reply : {"big, huge, lar", "1. big\n2. huge\n3. lar", R"({"words": ["big", "huge", "lar)"})
    EXPECT_THAT(words_in_reply(reply, true), ElementsAre("big", "huge")) << reply;
}

}  // namespace
}  // namespace lexgrid::test
