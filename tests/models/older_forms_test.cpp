#include "core/error.h"
#include "models/masked_model.h"
#include "models/model_folder.h"
#include "models/tokenizers/prompt_encoding.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"
#include "tests/support/standalone.h"

namespace lexgrid::test {
namespace {

class OlderForms : public testing::Test {
 protected:
  void SetUp() override { REQUIRE_PYTHON(); }

  std::string error_with(const std::string& file, const std::string& bytes) const {
    fs::remove_all(workspace / "model");
    workspace.copy_model(tiny_model("bert-stream"), "model");
    workspace.write("model/" + file, bytes);
    return error_of([&] { check_model_folder(workspace / "model"); });
  }

  Workspace workspace;
};

TEST_F(OlderForms, GiveExactlyWhatTheNewerGive) {
  const auto prompts = all_prompts(sample_dataset().instances.front());
  const auto expected = Standalone<MaskedModel>(tiny_model("bert"))->predict(prompts, 50, {});
  for (const char* form : {"bert-zip", "bert-stream", "bert-protocol-4"}) {
    EXPECT_TRUE(Standalone<MaskedModel>(tiny_model(form))->predict(prompts, 50, {}) == expected) << form;
  }
}

TEST_F(OlderForms, ACheckpointThatIsCutOffSaysSo) {
  for (const char* form : {"bert-zip", "bert-stream"}) {
    const std::string whole = contents_of(tiny_model(form) / torch_file);
    for (const std::size_t size : {std::size_t{0}, std::size_t{300}, whole.size() / 2, whole.size() - 30}) {
      EXPECT_THAT(error_with(torch_file, whole.substr(0, size)), AllOf(HasSubstr(torch_file), HasSubstr("cut off")))
          << form << size;
    }
  }
  EXPECT_THAT(error_with(torch_file, "version https"), HasSubstr("git lfs pull"));
}

TEST_F(OlderForms, APickleThatCallsAFunctionIsRefusedAndNotRun) {
  const std::string none = "\x80\x02N.";
  const std::string command = "touch " + (workspace / "ran").string();
  const std::string call =
      fmt::format("\x80\x02}}U\x01wcos\nsystem\nU{}{}\x85Rs.", static_cast<char>(command.size()), command);
  EXPECT_THAT(error_with(torch_file, none + none + none + call), HasSubstr("its entry 'w' is not a tensor"));
  EXPECT_FALSE(fs::exists(workspace / "ran"));
}

TEST_F(OlderForms, RandomDamageIsReadWithinBoundsOrRefused) {
  Random random(17);
  std::size_t refused = 0;
  for (const char* form : {"bert-zip", "bert-stream"}) {
    const std::string whole = contents_of(tiny_model(form) / torch_file);
    for (int round = 0; round < 1000; ++round) {
      std::string damaged = whole;
      damaged[random.below(2000)] = static_cast<char>(random.below(256));
      workspace.write(torch_file, damaged);
      try {
        const auto checkpoint = open_checkpoint(workspace.path());
        const std::string name = "bert.embeddings.position_embeddings.weight";
        const auto stored = checkpoint->find(name);
        std::vector<char> buffer(std::size_t{512} * 32 * 4);
        if (stored && stored->shape == std::vector<std::int64_t>{512, 32}) checkpoint->read(name, buffer);
      } catch (const Error&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 200);
}

TEST_F(OlderForms, AVocabularyMustBeWholeAndForBertsPlainTokenizer) {
  const std::string whole = contents_of(tiny_model("bert-stream") / vocabulary_file);
  EXPECT_THAT(error_with(vocabulary_file, whole.substr(0, whole.rfind('\n', whole.size() / 2) + 1)),
              HasSubstr("vocab.txt is cut off"));
  EXPECT_THAT(error_with(vocabulary_file, "[mask]" + whole.substr(6)), HasSubstr("vocab.txt lacks the token [MASK]"));
  EXPECT_THAT(error_with(tokenizer_config_file, R"({"tokenizer_class": "BertJapaneseTokenizer"})"),
              HasSubstr("other than BERT's plain one"));
  EXPECT_THAT(error_with(added_tokens_file, R"({"lexgrid": 9})"), HasSubstr("the added word 'lexgrid' has the id 9"));
}

TEST(OlderFormsOnTheHub, AVocabularyAloneGivesTheIdsOfItsTokenizerFile) {
  REQUIRE_PUBLIC_DATA();
  const HubName name{"google-bert/bert-base-multilingual-cased"};
  const fs::path snapshot = hub_tokenizer(name.repository);
  REQUIRE(!snapshot.empty(), name.repository);
  Reporter quiet;
  Hub::from_environment().fetch(name, snapshot, vocabulary_file, quiet);
  const TemporaryFolder folder;
  for (const char* file : {config_file, vocabulary_file, tokenizer_config_file})
    fs::copy_file(snapshot / file, folder / file);

  const Tokenizer newer = load_tokenizer(snapshot);
  const Tokenizer older = load_tokenizer(folder.path());
  for (const char* dataset : {"tsar2022-es-test", "tsar2022-pt-test", "mlsp2024-ja-trial"}) {
    for (const Instance& instance : public_dataset(dataset).instances) {
      const Prompt pair = all_prompts(instance).back();
      ASSERT_EQ(encode_prompt(older, pair, 512).sequence.ids, encode_prompt(newer, pair, 512).sequence.ids);
    }
  }
}

}  // namespace
}  // namespace lexgrid::test
