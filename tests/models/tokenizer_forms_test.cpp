#include <ranges>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/text.h"
#include "models/known_scripts.h"
#include "models/model_folder.h"
#include "tests/models/tokenizer_cases.h"

namespace lexgrid::test {
namespace {

using nlohmann::json;

/// Awkward texts that also spell the tokenizer's first special tokens, and words that some of the forms add.
std::vector<std::string> texts_with_markers(const TextTokenizer& tokenizer) {
  std::vector<std::string> markers{"<think>", "<table>", "[unused3]", "|||IP_ADDRESS|||", "<mask>", "[MASK]"};
  std::ranges::copy(tokenizer.special_tokens | std::views::values | std::views::take(6), std::back_inserter(markers));
  return awkward_texts(markers);
}

void expect_library_pieces(const TextTokenizer& tokenizer, const fs::path& folder) {
  const std::vector<std::string> expected = ask_tokenizer_reference("decoded_tokens", {{"folder", folder}});
  ASSERT_GT(expected.size(), 300);
  for (TokenId id = 0; id < std::ssize(expected); ++id) {
    const Piece piece = tokenizer.segmenter->piece(id);
    ASSERT_EQ((piece.starts_word ? " " : "") + repair_utf8(piece.bytes), expected[id]) << id;
    ASSERT_EQ(piece.starts_word, expected[id].starts_with(' ')) << id;
  }
}

class PublishedTokenizer : public testing::TestWithParam<const char*> {};

TEST_P(PublishedTokenizer, GivesTheLibrarysIdsAndPieces) {
  REQUIRE_PUBLIC_DATA();
  REQUIRE_PYTHON();
  const fs::path folder = hub_tokenizer(GetParam());
  REQUIRE(!folder.empty(), GetParam());
  const TextTokenizer tokenizer = load_text_tokenizer(folder);
  expect_library_ids(tokenizer, folder, texts_with_markers(tokenizer));
  expect_library_ids(tokenizer, folder, public_sentences());
  expect_library_pieces(tokenizer, folder);
}

INSTANTIATE_TEST_SUITE_P(Families, PublishedTokenizer,
                         testing::Values("answerdotai/ModernBERT-base", "HuggingFaceTB/SmolLM2-135M-Instruct"));

class TokenizerForm : public testing::TestWithParam<const char*> {};

TEST_P(TokenizerForm, GivesTheLibrarysIds) {
  REQUIRE_PYTHON();
  const TinyForm folder(GetParam());
  const TextTokenizer tokenizer = load_text_tokenizer(folder.path());
  expect_library_ids(tokenizer, folder.path(), texts_with_markers(tokenizer));
  REQUIRE_PUBLIC_DATA();
  expect_library_ids(tokenizer, folder.path(), public_sentences());
}

INSTANTIATE_TEST_SUITE_P(Families, TokenizerForm,
                         testing::Values("mmbert", "camembert", "llama2", "early_llama2", "mistral", "legacy_mistral",
                                         "llama3", "qwen", "nllb"));

class CausalTokenizer : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override { REQUIRE_PYTHON(); }
};

TEST_P(CausalTokenizer, GivesTheLibrarysTextForEachToken) {
  const TinyForm folder(GetParam());
  expect_library_pieces(load_text_tokenizer(folder.path()), folder.path());
}

TEST_P(CausalTokenizer, TakesASpecialTokenOutsideMarkupAsText) {
  const TinyForm folder(GetParam());
  const TextTokenizer tokenizer = load_text_tokenizer(folder.path());
  const auto& [id, token] = *tokenizer.special_tokens.rbegin();
  const std::string text = "a " + token + " b " + token + " c";
  const std::size_t second = text.rfind(token);
  const auto count_with = [&](const std::vector<Span>& markup) {
    return std::ranges::count(encode_marked(tokenizer, text, markup), id);
  };
  EXPECT_EQ(count_with({}), 0);
  EXPECT_EQ(count_with({{second, second + token.size()}}), 1);
  EXPECT_EQ(count_with({{second + 1, text.size()}}), 0);
  EXPECT_EQ(count_with({{0, second + token.size() - 1}}), 1);
  EXPECT_EQ(count_with({{0, second}, {second, text.size()}}), 2);
}

TEST_P(CausalTokenizer, GivesAWordAfterATextTheTokensThatItHasThere) {
  const TinyForm folder(GetParam());
  const TextTokenizer tokenizer = load_text_tokenizer(folder.path());
  for (const std::string rest : {" the colossal wave", ", 日本"}) {
    std::vector<TokenId> ids = tokenizer.segmenter->encode("It was");
    std::ranges::copy(tokenizer.segmenter->encode_after("was", rest), std::back_inserter(ids));
    EXPECT_EQ(ids, tokenizer.segmenter->encode("It was" + rest));
  }
}

INSTANTIATE_TEST_SUITE_P(Families, CausalTokenizer,
                         testing::Values("llama2", "early_llama2", "mistral", "llama3", "qwen"));

class TokenizerSteps : public testing::Test {
 protected:
  void SetUp() override { REQUIRE_PYTHON(); }
};

TEST_F(TokenizerSteps, OthersThatAreSupportedGiveTheLibrarysIds) {
  const TinyForm folder("mmbert");
  for (const char* changes :
       {// Gemma 2's own file has this step, which finds no space after its normalizer.
        R"({"pre_tokenizer": {"type": "Split", "pattern": {"String": " "}, "behavior": "MergedWithPrevious",
                                 "invert": false}})",
        R"({"pre_tokenizer": {"pattern": {"String": "e"}}, "model": {"byte_fallback": false, "fuse_unk": false}})",
        R"({"pre_tokenizer": {"behavior": "MergedWithNext"}, "model": {"fuse_unk": true}})",
        R"({"pre_tokenizer": {"behavior": "Removed"}})",
        R"({"pre_tokenizer": {"type": "Digits", "individual_digits": false}})",
        R"({"pre_tokenizer": {"type": "Metaspace", "prepend_scheme": "never", "replacement": "▁"},
               "normalizer": {"type": "Sequence", "normalizers": [{"type": "NFKC"}, {"type": "NFD"},
                              {"type": "Strip", "strip_left": true, "strip_right": true}]}})"}) {
    SCOPED_TRACE(changes);
    folder.patch(tokenizer_file, json::parse(changes));
    expect_library_ids(load_text_tokenizer(folder.path()), folder.path(), awkward_texts({"<eos>"}));
  }
}

TEST_F(TokenizerSteps, ThoseThatWouldNotBeFollowedAreRefusedWithTheirCause) {
  const TinyForm folder("mistral");
  const std::string whole = contents_of(folder / tokenizer_file);
  const std::vector<std::pair<const char*, const char*>> causes{
      {R"({"normalizer": {"type": "Nmt"}})", "the normalizer 'Nmt' is not supported"},
      {R"({"pre_tokenizer": {"type": "Punctuation"}})", "the pre-tokenizer 'Punctuation' is not supported"},
      {R"({"pre_tokenizer": {"replacement": "_"}})", "a mark other than ▁"},
      {R"({"pre_tokenizer": {"type": "WhitespaceSplit"}})", "do not show where a word starts"},
      {R"({"pre_tokenizer": {"type": "Split", "behavior": "Contiguous"}})", "'Contiguous' is not supported"},
      {R"({"pre_tokenizer": {"type": "Split", "behavior": "Isolated", "pattern": {"Regex": " +$"}}})", "has '$'"},
      {R"({"model": {"end_of_word_suffix": "</w>"}})", "end_of_word_suffix is not supported"},
      {R"({"model": {"merges": null}})", "its model is not supported"},
      {R"({"model": {"merges": ["no such"]}})", "its vocabulary lacks the token"},
      {R"({"post_processor": {"type": "Other"}})", "the post-processor 'Other' is not supported"}};
  for (const auto& [changes, cause] : causes) {
    folder.write(tokenizer_file, whole);
    folder.patch(tokenizer_file, json::parse(changes));
    EXPECT_THAT(error_of([&] { load_text_tokenizer(folder.path()); }),
                AllOf(HasSubstr("tokenizer.json: "), HasSubstr(cause)));
  }
}

TEST_F(TokenizerSteps, AWrongValueAnywhereIsFollowedOrRefused) {
  const json wrong = json::parse(R"([null, "", "(", -1, 4000000000, true, [], {}])");
  Random random(29);
  std::size_t refused = 0;
  for (const char* form : {"mmbert", "llama3", "early_llama2"}) {
    const TinyForm folder(form);
    json whole = json::parse(contents_of(folder / tokenizer_file));
    whole["model"]["merges"] = json::array({whole["model"]["merges"].back()});
    const json leaves = whole.flatten();
    for (const auto& [path, value] : leaves.items()) {
      if (path.starts_with("/model/vocab/")) continue;
      json damaged = whole;
      damaged[json::json_pointer(path)] = wrong[random.below(wrong.size())];
      folder.write(tokenizer_file, damaged.dump());
      try {
        encode_as_markup(load_text_tokenizer(folder.path()), "<s> a 日本 <mask>\n🙂");
      } catch (const Error& error) {
        EXPECT_THAT(error.what(), HasSubstr(tokenizer_file));
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 100);
}

TEST_F(TokenizerSteps, ASpaceAsAByteStartsAWord) {
  const TinyForm folder("mistral");
  const TextTokenizer tokenizer = load_text_tokenizer(folder.path());
  // The bytes follow the three special tokens.
  EXPECT_TRUE(tokenizer.segmenter->piece(3 + ' ').starts_word);
  EXPECT_EQ(tokenizer.segmenter->piece(3 + ' ').bytes, "");
  EXPECT_EQ(tokenizer.segmenter->piece(3 + 0xE2).bytes, "\xE2");
}

TEST_F(TokenizerSteps, AScriptThatFallsBackOnBytesIsUnknown) {
  const TinyForm folder("mmbert");
  fs::copy_file(tiny_model("bert") / config_file, folder / config_file);
  folder.patch(config_file, {{"vocab_size", 700}});
  EXPECT_TRUE(is_main_script(folder.path(), "Latin"));
  EXPECT_NO_THROW(check_script(folder.path(), sample_dataset().instances));
  const std::vector<Instance> sinhala{{"si", "විශාල රැල්ලක්", "විශාල"}};
  EXPECT_THAT(error_of([&] { check_script(folder.path(), sinhala); }), HasSubstr("does not know the Sinhala script"));
}

class LanguageTokens : public testing::Test {
 protected:
  void SetUp() override { REQUIRE_PYTHON(); }

  static void expect_tokens(const TextTokenizer& tokenizer, const std::map<std::string, std::string>& tokens) {
    EXPECT_TRUE(has_language_tokens(tokenizer));
    for (const auto& [language, token] : tokens)
      EXPECT_EQ(tokenizer.special_tokens.at(language_token(tokenizer, language)), token) << language;
  }
};

TEST_F(LanguageTokens, NllbsNameAVarietyAndAScript) {
  const TinyForm folder("nllb");
  const TextTokenizer tokenizer = load_text_tokenizer(folder.path());
  expect_tokens(tokenizer, {{"en", "eng_Latn"},
                            {"es", "spa_Latn"},
                            {"pt-BR", "por_Latn"},
                            {"fil", "tgl_Latn"},
                            {"si", "sin_Sinh"},
                            {"ja", "jpn_Jpan"},
                            {"zh", "zho_Hans"},
                            {"zh-TW", "zho_Hant"},
                            {"ko", "kor_Hang"},
                            {"ar", "arb_Arab"},
                            {"fa", "pes_Arab"},
                            {"ms", "zsm_Latn"},
                            {"no", "nob_Latn"},
                            {"sw", "swh_Latn"},
                            {"ca", "cat_Latn"},
                            {"de", "deu_Latn"},
                            {"fr", "fra_Latn"},
                            {"it", "ita_Latn"},
                            {"tl", "tgl_Latn"}});
  for (const char* language : {"la", "", "<s>"})
    EXPECT_THAT(error_of([&] { language_token(tokenizer, language); }), HasSubstr("take a model that knows it"));
}

TEST_F(LanguageTokens, M2m100sHaveTheIdsOfTransformers) {
  const TinyForm folder("m2m100");
  const TextTokenizer tokenizer = load_text_tokenizer(folder.path());
  expect_tokens(tokenizer, {{"en", "__en__"}, {"fil", "__tl__"}, {"zh-TW", "__zh__"}});
  EXPECT_THAT(error_of([&] { language_token(tokenizer, "eu"); }),
              HasSubstr("none of the model's 100 languages is 'eu'"));

  std::string all;
  for (const std::string& token : tokenizer.special_tokens | std::views::values) all += token;
  const json expected = ask_tokenizer_reference("transformers_ids", {{"folder", folder.path()}, {"texts", {all}}});
  EXPECT_EQ(encode_as_markup(tokenizer, all), expected[0].get<std::vector<TokenId>>());
}

TEST_F(LanguageTokens, OtherModelsHaveNone) {
  const TextTokenizer tokenizer = load_text_tokenizer(tiny_model("bart"));
  EXPECT_FALSE(has_language_tokens(tokenizer));
  EXPECT_THAT(error_of([&] { language_token(tokenizer, "en"); }), HasSubstr("has no language tokens"));
}

}  // namespace
}  // namespace lexgrid::test
