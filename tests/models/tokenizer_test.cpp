#include <algorithm>

#include <nlohmann/json.hpp>

#include "models/tokenizers/prompt_encoding.h"
#include "strategies/context/prompt_template.h"
#include "tests/models/tokenizer_cases.h"

namespace lexgrid::test {
namespace {

/// SentencePiece makes one unknown token of the target's end and the text after it, where it knows neither.
bool fuses_unknown(const Tokenizer& tokenizer, const Instance& instance, TokenId next) {
  if (!tokenizer.segmenter->continuation_mark().empty() || !tokenizer.special_tokens.contains(next)) return false;
  const std::vector<TokenId> target = tokenizer.segmenter->encode(instance.spelling());
  return !target.empty() && target.back() == next;
}

void expect_reference_ids(const std::vector<fs::path>& folders, const std::vector<Instance>& instances) {
  const nlohmann::json expected = ask_reference("ids", folders, instances);
  for (std::size_t model = 0; model < folders.size(); ++model) {
    const Tokenizer tokenizer = load_tokenizer(folders[model]);
    std::size_t compared_whole = 0;
    for (std::size_t i = 0; i < instances.size(); ++i) {
      const auto prompts = all_prompts(instances[i]);
      for (std::size_t context = 0; context < prompts.size(); ++context) {
        const EncodedPrompt encoded = encode_prompt(tokenizer, prompts[context], 100'000);
        const std::vector<TokenId>& ids = encoded.sequence.ids;
        const auto past_mask = ids.begin() + static_cast<std::ptrdiff_t>(encoded.sequence.mask) + 1;
        const nlohmann::json& sides = expected[model][i][context];
        ASSERT_EQ(std::vector(ids.begin(), past_mask), sides[0].get<std::vector<TokenId>>())
            << folders[model] << ' ' << encoded.text;
        // The library has no answer where a token holds both the target's end and what follows.
        if (sides[1].is_null() || fuses_unknown(tokenizer, instances[i], *past_mask)) continue;
        ASSERT_EQ(std::vector(past_mask, ids.end()), sides[1].get<std::vector<TokenId>>())
            << folders[model] << ' ' << encoded.text;
        compared_whole += context == 0 ? 1 : 0;
      }
    }
    std::cout << compared_whole << " of " << instances.size() << " compared after the mask too\n";
    EXPECT_GT(compared_whole, instances.size() / 2) << folders[model];
  }
}

class HubTokenizer : public testing::TestWithParam<const char*> {};

TEST_P(HubTokenizer, GivesTheLibrarysIdsOnEveryPublicSentence) {
  REQUIRE_PUBLIC_DATA();
  REQUIRE_PYTHON();
  const fs::path folder = hub_tokenizer(GetParam());
  REQUIRE(!folder.empty(), GetParam());
  std::vector<Instance> instances = awkward_instances();
  std::ranges::copy(public_instances(), std::back_inserter(instances));
  ASSERT_EQ(instances.size(), 300 + 1147 + 300);
  expect_reference_ids({folder}, instances);
}

INSTANTIATE_TEST_SUITE_P(Families, HubTokenizer,
                         testing::Values("google-bert/bert-base-uncased", "google-bert/bert-base-multilingual-cased",
                                         "FacebookAI/roberta-base", "FacebookAI/xlm-roberta-base",
                                         "FacebookAI/xlm-roberta-large", "answerdotai/ModernBERT-base"));

TEST(NewerEncoders, GiveTheLibrarysIdsForMaskedPrompts) {
  REQUIRE_PUBLIC_DATA();
  REQUIRE_PYTHON();
  const TinyForm mmbert("mmbert");
  const TinyForm camembert("camembert");
  std::vector<Instance> instances = awkward_instances();
  std::ranges::copy(public_instances(), std::back_inserter(instances));
  expect_reference_ids({mmbert.path(), camembert.path()}, instances);
}

class TinyTokenizer : public testing::Test {
 protected:
  void SetUp() override { REQUIRE_PYTHON(); }

  static std::vector<fs::path> folders() {
    return {tiny_model("bert"), tiny_model("roberta"), tiny_model("xlm-roberta-bf16")};
  }
};

TEST_F(TinyTokenizer, GivesTheLibrarysIdsInTheFormsThatTransformersSaves) {
  expect_reference_ids(folders(), sample_dataset().instances);
  expect_reference_ids(folders(), awkward_instances());
}

TEST_F(TinyTokenizer, XlnetsGivesTheLibrarysPieces) {
  std::vector<std::string> texts{"``Naïve''  café"};
  for (const auto& instances : {sample_dataset().instances, awkward_instances()}) {
    for (const Instance& instance : instances) texts.push_back(instance.sentence);
  }
  const nlohmann::json expected = ask_feature_reference("pieces", {{"folder", tiny_model("xlnet")}, {"texts", texts}});
  const Tokenizer tokenizer = load_tokenizer(tiny_model("xlnet"));
  for (std::size_t i = 0; i < texts.size(); ++i) {
    ASSERT_EQ(tokenizer.segmenter->encode(texts[i]), expected[i].get<std::vector<TokenId>>()) << texts[i];
  }
}

TEST_F(TinyTokenizer, TakesSpecialTokensInASentenceAsText) {
  for (const fs::path& folder : folders()) {
    const Tokenizer tokenizer = load_tokenizer(folder);
    const auto ids = encode_prompt(tokenizer, {{}, {}, "a [MASK] <mask> [SEP] </s> ", "."}, 512).sequence.ids;
    EXPECT_EQ(std::ranges::count(ids, tokenizer.mask), 1);
    EXPECT_EQ(std::ranges::count(ids, tokenizer.frame.closing), 1);
  }
}

TEST_F(TinyTokenizer, TakesTheModelsOwnSpecialTokensInATemplateAlone) {
  const Tokenizer tokenizer = load_tokenizer(tiny_model("bert-marked"));
  const Instance instance{"en", "a <t> b", "b", Span{6, 7}};
  const auto ids_of = [&](const char* text) {
    return encode_prompt(tokenizer, fill_masked_template(text, instance), 512).sequence.ids;
  };
  const nlohmann::json expected =
      ask_feature_reference("pieces", {{"folder", tiny_model("bert-marked")}, {"texts", {"<t>b</t> [SEP] [MASK]"}}});
  const std::vector<TokenId> ids = ids_of("<t>{target}</t> [SEP] {mask}");
  EXPECT_EQ(std::vector(ids.begin() + 1, ids.end() - 1), expected[0].get<std::vector<TokenId>>());
  EXPECT_EQ(ids.size(), 7);
  EXPECT_THAT(ids_of("{before}{mask}"), Not(testing::Contains(ids[1])));
  EXPECT_THAT(error_of([&] { ids_of("{target}</s>{mask}"); }), HasSubstr("no special token of this model"));
}

TEST_F(TinyTokenizer, ExpectsTheStartOfAWordAfterAnySpaceUnlessTheScriptHasNone) {
  const Tokenizer tokenizer = load_tokenizer(tiny_model("xlm-roberta-bf16"));
  const auto with_copy = [&](const std::string& before, const std::string& target) {
    const Span span{before.size(), before.size() + target.size()};
    return encode_prompt(tokenizer, all_prompts({"", before + target + ".", target, span}).at(1), 512);
  };
  for (const char* space : {" ", "\u00A0", "\u2009", "\u3000"})
    EXPECT_TRUE(with_copy(std::string("A") + space, "hall").expects_word_start);
  EXPECT_FALSE(with_copy("", "しかし").expects_word_start);
}

TEST_F(TinyTokenizer, KeepsTheMaskAndFrameAtEveryLength) {
  for (const fs::path& folder : folders()) {
    const Tokenizer tokenizer = load_tokenizer(folder);
    for (const Instance& instance : sample_dataset().instances) {
      for (const Prompt& prompt : all_prompts(instance)) {
        const std::size_t whole = encode_prompt(tokenizer, prompt, 512).sequence.ids.size();
        for (std::size_t limit = 3; limit <= whole; limit += 1 + limit / 8) {
          const EncodedPrompt cut = encode_prompt(tokenizer, prompt, limit);
          const auto& ids = cut.sequence.ids;
          ASSERT_LE(ids.size(), limit);
          ASSERT_EQ(ids.at(cut.sequence.mask), tokenizer.mask);
          ASSERT_EQ(ids.front(), tokenizer.frame.opening);
          ASSERT_EQ(ids.back(), tokenizer.frame.closing);
          ASSERT_EQ(cut.shortened, limit < whole);
        }
      }
    }
  }
}

TEST_F(TinyTokenizer, DropsOptionalPartsThenContextThenTheFarEndsOfTheSentence) {
  const Tokenizer tokenizer = load_tokenizer(tiny_model("bert"));
  const Prompt prompt{{"a b c", "d e"}, Prompt::Joint::pair, "f g h i ", " j"};
  EXPECT_EQ(encode_prompt(tokenizer, prompt, 14).text, "[CLS]a b c d e[SEP]f g h i [MASK] j[SEP]");
  EXPECT_EQ(encode_prompt(tokenizer, prompt, 13).text, "[CLS]a b c[SEP]f g h i [MASK] j[SEP]");
  EXPECT_TRUE(encode_prompt(tokenizer, prompt, 13).shortened);
  Prompt paraphrased = prompt;
  paraphrased.as_many_as_fit = true;
  EXPECT_FALSE(encode_prompt(tokenizer, paraphrased, 13).shortened);
  EXPECT_EQ(encode_prompt(tokenizer, prompt, 10).text, "[CLS] c [SEP] f g h i [MASK] j [SEP]");
  EXPECT_EQ(encode_prompt(tokenizer, prompt, 10).sequence.second_segment, 3);
  EXPECT_EQ(encode_prompt(tokenizer, prompt, 9).text, "[CLS] f g h i [MASK] j [SEP]");
  EXPECT_EQ(encode_prompt(tokenizer, prompt, 6).text, "[CLS] h i [MASK] j [SEP]");
}

}  // namespace
}  // namespace lexgrid::test
