#include <ranges>

#include <nlohmann/json.hpp>

#include "models/masked_model.h"
#include "models/model_folder.h"
#include "tests/models/tokenizer_cases.h"
#include "tests/support/program.h"
#include "tests/support/standalone.h"

namespace lexgrid::test {
namespace {

using nlohmann::json;

/// A copy of a folder as it would be without `tokenizer.json`.
class WithoutTokenizerFile : public TemporaryFolder {
 public:
  explicit WithoutTokenizerFile(const fs::path& source) {
    fs::copy(source, path());
    fs::remove(path() / tokenizer_file);
  }
};

/// The awkward texts, and the public sentences where they are present.
std::vector<std::string> all_texts() {
  std::vector<std::string> texts = awkward_texts();
  if (fs::exists(public_data() / "predictions")) std::ranges::copy(public_sentences(), std::back_inserter(texts));
  return texts;
}

class TokenizerFiles : public testing::Test {
 protected:
  void SetUp() override { REQUIRE_PYTHON(); }

  /// Downloads these files of a model into `folder`, with its configuration. Returns its snapshot, or an empty path.
  fs::path copy_from_hub(const std::string& name, const std::vector<std::string>& files) const {
    fs::path snapshot = hub_tokenizer(name);
    if (snapshot.empty()) return snapshot;
    Reporter quiet;
    for (const std::string& file : files) {
      Hub::from_environment().fetch({name}, snapshot, file, quiet);
      fs::copy_file(snapshot / file, folder / file);
    }
    for (const char* file : {config_file, tokenizer_config_file}) fs::copy_file(snapshot / file, folder / file);
    return snapshot;
  }

  TemporaryFolder folder;
};

TEST_F(TokenizerFiles, RobertasMergesGiveTheIdsOfItsTokenizerFile) {
  REQUIRE_PUBLIC_DATA();
  const fs::path snapshot = copy_from_hub("FacebookAI/roberta-base", {token_ids_file, merges_file});
  REQUIRE(!snapshot.empty(), "roberta-base");
  const Tokenizer older = load_tokenizer(folder.path());
  const Tokenizer newer = load_tokenizer(snapshot);
  expect_library_ids(older, snapshot, all_texts());
  EXPECT_EQ(older.special_tokens, newer.special_tokens);
  EXPECT_EQ(older.frame.between, newer.frame.between);
  EXPECT_EQ(older.mask, newer.mask);
}

TEST_F(TokenizerFiles, SmolLmsMergesGiveTheIdsOfTransformers) {
  REQUIRE_PUBLIC_DATA();
  REQUIRE(!copy_from_hub("HuggingFaceTB/SmolLM2-135M-Instruct", {token_ids_file, merges_file}).empty(), "SmolLM2");
  const TextTokenizer tokenizer = load_text_tokenizer(folder.path());
  expect_plain_ids(tokenizer, "transformers_ids", folder.path(), all_texts());
  EXPECT_THAT(encode_as_markup(tokenizer, "<|im_start|><|im_end|>"), ElementsAre(1, 2));
}

TEST_F(TokenizerFiles, XlmRobertasPiecesHaveTheIdsOfItsTokenizerFile) {
  REQUIRE_PUBLIC_DATA();
  const fs::path snapshot = copy_from_hub("FacebookAI/xlm-roberta-base", {fairseq_pieces_file});
  REQUIRE(!snapshot.empty(), "xlm-roberta-base");
  const Tokenizer tokenizer = load_tokenizer(folder.path());
  expect_plain_ids(tokenizer, "sentence_piece_ids", snapshot, all_texts());
  EXPECT_EQ(tokenizer.mask, 250001);
}

TEST_F(TokenizerFiles, M2m100sGiveTheIdsOfTransformers) {
  const TinyForm form("m2m100");
  expect_plain_ids(load_text_tokenizer(form.path()), "transformers_ids", form.path(), all_texts());
  fs::remove(form / token_ids_file);
  EXPECT_THAT(error_of([&] { load_text_tokenizer(form.path()); }), HasSubstr("also needs vocab.json"));
}

TEST_F(TokenizerFiles, TheArchitectureNamesTheFamilyWhereNoClassDoes) {
  const TinyForm form("camembert");
  fs::remove(form / tokenizer_file);
  fs::remove(form / tokenizer_config_file);
  EXPECT_THAT(error_of([&] { load_tokenizer(form.path()); }), HasSubstr("the folder's is not given"));
  for (const auto& [config, opening] : {std::pair{R"({"model_type": "camembert"})", 5},
                                        {R"({"architectures": ["XLMRobertaForMaskedLM"]})", 0},
                                        {R"({"model_type": "roberta", "tokenizer_class": "CamembertTokenizer"})", 5}}) {
    form.write(config_file, config);
    EXPECT_EQ(load_tokenizer(form.path()).frame.opening, opening) << config;
  }
  form.write(tokenizer_config_file, R"({"tokenizer_class": "BarthezTokenizer"})");
  EXPECT_THAT(error_of([&] { load_tokenizer(form.path()); }), HasSubstr("the folder's is BarthezTokenizer"));
}

TEST_F(TokenizerFiles, NllbsLanguagesHaveTheIdsThatItsFilesListOrElseThePublishedOnes) {
  const TinyForm form("nllb");
  const TextTokenizer newer = load_text_tokenizer(form.path());
  fs::remove(form / tokenizer_file);
  form.write(tokenizer_config_file, R"({"tokenizer_class": "NllbTokenizer"})");
  EXPECT_EQ(load_text_tokenizer(form.path()).special_tokens, newer.special_tokens);
  form.patch(tokenizer_config_file,
             json::parse(R"({"added_tokens_decoder": {"900": {"content": "eng_Latn", "special": true}}})"));
  EXPECT_EQ(language_token(load_text_tokenizer(form.path()), "en"), 900);
}

TEST_F(TokenizerFiles, OneThatIsCutOffOrOfAnotherKindIsRefused) {
  const TinyForm merges("qwen");
  fs::remove(merges / tokenizer_file);
  const std::string lines = contents_of(merges / merges_file);
  merges.write(merges_file, lines.substr(0, lines.rfind('\n', lines.size() / 2) + 1));
  EXPECT_THAT(error_of([&] { load_text_tokenizer(merges.path()); }), HasSubstr("merges.txt is cut off"));
  merges.patch(tokenizer_config_file, {{"tokenizer_class", "HerbertTokenizer"}});
  EXPECT_THAT(error_of([&] { load_text_tokenizer(merges.path()); }), HasSubstr("the folder's is HerbertTokenizer"));

  const TinyForm pieces("mistral");
  fs::remove(pieces / tokenizer_file);
  const std::string whole = contents_of(pieces / llama_pieces_file);
  for (std::size_t size = 0; size < 200; ++size) {
    pieces.write(llama_pieces_file, whole.substr(0, size));
    ASSERT_THAT(error_of([&] { load_text_tokenizer(pieces.path()); }), HasSubstr("tokenizer.model is damaged"));
  }
}

TEST_F(TokenizerFiles, FilesThatAreNotReadAreNoPartOfAModel) {
  for (const char* file : {tokenizer_config_file, pieces_file, token_ids_file, merges_file, added_tokens_file,
                           torch_file, safetensors_index_file, "special_tokens_map.json"})
    folder.write(file, "{}");
  folder.write(config_file, R"({"model_type": "pegasus"})");
  EXPECT_THAT(model_files(folder.path()), ElementsAre(config_file, tokenizer_config_file, pieces_file, torch_file));
  folder.write(config_file, R"({"model_type": "bert"})");
  folder.write(vocabulary_file, "");
  EXPECT_THAT(model_files(folder.path()),
              ElementsAre(config_file, tokenizer_config_file, vocabulary_file, added_tokens_file, torch_file));
  folder.write(tokenizer_file, "");
  EXPECT_THAT(model_files(folder.path()), ElementsAre(config_file, tokenizer_config_file, tokenizer_file, torch_file));
}

/// A form, and the reference that its older files must agree with.
class OlderTokenizer : public testing::TestWithParam<std::pair<const char*, const char*>> {};

TEST_P(OlderTokenizer, GivesTheIdsOfTheReference) {
  REQUIRE_PYTHON();
  const auto [name, question] = GetParam();
  const TinyForm form(name);
  const WithoutTokenizerFile older(form.path());
  const TextTokenizer tokenizer = load_text_tokenizer(older.path());
  if (question == std::string_view("library_ids")) {
    expect_library_ids(tokenizer, form.path(), all_texts());
  } else {
    expect_plain_ids(tokenizer, question, form.path(), all_texts());
  }
  const TextTokenizer newer = load_text_tokenizer(form.path());
  for (const auto& [id, token] : newer.special_tokens) EXPECT_TRUE(tokenizer.special_tokens.contains(id)) << token;
  const std::string marked = "a" + newer.special_tokens.rbegin()->second + "b";
  EXPECT_EQ(tokenizer.segmenter->encode(marked, TextPosition::start, std::array{Span{0, marked.size()}}),
            newer.segmenter->encode(marked, TextPosition::start, std::array{Span{0, marked.size()}}));
  for (const char* rest : {", the wave", " of the wave"})
    EXPECT_EQ(tokenizer.segmenter->encode_after("a", rest), newer.segmenter->encode_after("a", rest));
}

INSTANTIATE_TEST_SUITE_P(Families, OlderTokenizer,
                         testing::Values(std::pair{"xlm_roberta", "sentence_piece_ids"},
                                         std::pair{"camembert", "sentence_piece_ids"},
                                         std::pair{"nllb", "sentence_piece_ids"}, std::pair{"xlnet", "library_ids"},
                                         std::pair{"mistral", "library_ids"},
                                         std::pair{"legacy_mistral", "library_ids"}, std::pair{"qwen", "library_ids"}));

/// Adds words of every kind to a folder's `tokenizer.json`, and returns all its added tokens.
json add_words(const fs::path& folder) {
  const json words = json::parse(R"([
    {"content": "LexGrid"}, {"content": "LexGridder"}, {"content": "née", "normalized": false},
    {"content": "solo", "single_word": true}, {"content": "two words"},
    {"content": "<l>", "lstrip": true}, {"content": "<r>", "rstrip": true, "normalized": false}])");
  return ask_tokenizer_reference("add_words", {{"folder", folder}, {"words", words}});
}

std::vector<std::string> texts_with_words() {
  return awkward_texts({"LexGrid", "lexgrid", "der", "née", "Née", "solo", "_", "two words", "<l>", "<r>", " "});
}

class AddedWords : public testing::Test {
 protected:
  void SetUp() override { REQUIRE_PYTHON(); }

  Workspace workspace;
};

TEST_F(AddedWords, InATokenizerFileGiveTheLibrarysIds) {
  const auto check = [](const fs::path& folder) {
    const json added = add_words(folder);
    const TextTokenizer tokenizer = load_text_tokenizer(folder);
    expect_library_ids(tokenizer, folder, texts_with_words());
    const Piece piece = tokenizer.segmenter->piece(added.at(added.size() - 7).at("id"));
    EXPECT_EQ(piece.bytes, "LexGrid");
    EXPECT_TRUE(piece.starts_word);
  };
  for (const char* name : {"bert", "roberta"}) {
    SCOPED_TRACE(name);
    workspace.copy_model(tiny_model(name), name);
    check(workspace / name);
  }
  for (const char* name : {"camembert", "llama2", "mistral"}) {
    SCOPED_TRACE(name);
    check(TinyForm(name).path());
  }
}

TEST_F(AddedWords, BesideAVocabularyGiveTheSameIds) {
  workspace.copy_model(tiny_model("bert"), "newer");
  workspace.copy_model(tiny_model("bert-zip"), "older");
  json config;
  json ids;
  for (json token : add_words(workspace / "newer")) {
    config["added_tokens_decoder"][token.at("id").dump()] = token;
    ids[token.at("content")] = token.at("id");
  }
  // This file has ids alone, so it can only stand for words without options.
  workspace.write("older/added_tokens.json", ids.dump());
  expect_library_ids(load_tokenizer(workspace / "older"), workspace / "newer",
                     awkward_texts({"LexGrid", "lexgrid", "der", "two words"}));
  fs::remove(workspace / "older/added_tokens.json");
  workspace.write("older/tokenizer_config.json", config.dump());
  expect_library_ids(load_tokenizer(workspace / "older"), workspace / "newer", texts_with_words());
}

TEST_F(AddedWords, BesideASentencePieceModelGiveTheSameIds) {
  const TinyForm form("xlm_roberta");
  json config;
  for (const json& token : add_words(form.path())) config["added_tokens_decoder"][token.at("id").dump()] = token;
  form.patch(tokenizer_config_file, config);
  const WithoutTokenizerFile older(form.path());
  expect_library_ids(load_tokenizer(older.path()), form.path(),
                     {"The LexGrid, a LexGridder", "née solo, solos", "two words <l> a<r> b"});
}

TEST_F(AddedWords, CountTowardsTheModelsVocabularyAndCanBeCandidates) {
  // The later half of the file's tokens become added words.
  workspace.copy_model(tiny_model("bert-zip"), "model");
  const std::string whole = contents_of(workspace / "model" / vocabulary_file);
  const auto size = std::ranges::count(whole, '\n');
  const std::string kept = whole.substr(0, whole.rfind('\n', whole.size() / 2) + 1);
  json added;
  std::string word = "zz";
  for (auto id = std::ranges::count(kept, '\n'); id < size; ++id) added[word += 'z'] = id;
  workspace.write("model/vocab.txt", kept);
  workspace.write("model/added_tokens.json", added.dump());
  EXPECT_NO_THROW(check_model_folder(workspace / "model"));

  const auto proposals =
      Standalone<MaskedModel>(workspace / "model")->predict(all_prompts(sample_dataset().instances.front()), size, {});
  const auto& candidates = proposals.front().candidates;
  const auto found = std::ranges::find(candidates, "zzz", &Candidate::word);
  ASSERT_NE(found, candidates.end());
  EXPECT_TRUE(found->whole_word);
}

}  // namespace
}  // namespace lexgrid::test
