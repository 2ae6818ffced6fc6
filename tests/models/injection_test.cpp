#include <cmath>
#include <numeric>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "models/backend_loader.h"
#include "models/checkpoints/encoder_config.h"
#include "models/masked_model.h"
#include "models/model_folder.h"
#include "models/model_prompt.h"
#include "strategies/registries.h"
#include "tests/support/fixtures.h"
#include "tests/support/standalone.h"
#include "tests/support/workbench.h"

namespace lexgrid::test {
namespace {

using nlohmann::json;

Prompt prompt_of(const char* context, const Instance& instance, const Settings& settings = {}) {
  return Workbench().make(contexts().at(context), settings)->prompt(instance);
}

EncodedPrompt encoded_for(const fs::path& folder, const Prompt& prompt) {
  return encode_for_model(read_encoder_config(folder / config_file), load_tokenizer(folder), prompt);
}

json described(const fs::path& folder, const Prompt& prompt) {
  const MaskedSequence sequence = encoded_for(folder, prompt).sequence;
  return {{"ids", sequence.ids}, {"slot", sequence.mask}, {"target", prompt.injection ? prompt.injection->target : ""}};
}

std::vector<Prompt> sample_prompts(const char* context, const Settings& settings = {}) {
  std::vector<Prompt> prompts;
  for (const Instance& instance : sample_dataset().instances) prompts.push_back(prompt_of(context, instance, settings));
  prompts.resize(6);
  return prompts;
}

void expect_reference_injection(const fs::path& folder, double asked, double temperature) {
  const auto prompts = sample_prompts("injection", {{"temperature", asked}});
  json request{{"folder", folder}, {"temperature", temperature}};
  for (const Prompt& prompt : prompts) request["sequences"].push_back(described(folder, prompt));
  const json expected = ask_feature_reference("injected", request);
  const auto proposals = Standalone<MaskedModel>(folder)->predict(prompts, 20, {});
  for (std::size_t i = 0; i < prompts.size(); ++i) {
    for (std::size_t place = 0; place < 20; ++place) {
      const Candidate& candidate = proposals[i].candidates.at(place);
      ASSERT_EQ(candidate.word, expected[i][place][0].get<std::string>()) << folder << ' ' << proposals[i].prompt;
      ASSERT_NEAR(candidate.scores.at("probability") / expected[i][place][1].get<double>(), 1, 1e-3) << folder;
    }
  }
}

TEST(Xlnet, LogProbabilitiesMatchTransformersWithTheSlotVisibleOrMasked) {
  REQUIRE_PYTHON();
  const fs::path folder = tiny_model("xlnet");
  std::vector<Prompt> prompts = sample_prompts("injection");
  std::ranges::copy(sample_prompts("sentence_pair"), std::back_inserter(prompts));
  json request{{"folder", folder}};
  std::vector<MaskedSequence> batch;
  for (const Prompt& prompt : prompts) {
    request["sequences"].push_back(described(folder, prompt));
    batch.push_back(encoded_for(folder, prompt).sequence);
  }
  std::vector<float> expected;
  for (const json& row : ask_feature_reference("logits", request)) {
    double divisor = 0;
    for (const double logit : row) divisor += std::exp(logit);
    for (const double logit : row) expected.push_back(static_cast<float>(logit - std::log(divisor)));
  }
  const EncoderConfig config = read_encoder_config(folder / config_file);
  std::vector<TokenId> all(static_cast<std::size_t>(config.vocabulary));
  std::iota(all.begin(), all.end(), 0);
  for (const char* name : {"xlnet", "xlnet-published"}) {
    const auto checkpoint = open_checkpoint(tiny_model(name));
    const auto network = load_backend().load_encoder(config, *checkpoint, {});
    network->load(*checkpoint, {});
    EXPECT_LT(largest_difference(network->log_probabilities(batch, std::vector(batch.size(), all)), expected), 1e-4)
        << name;
  }
}

TEST(Injection, TinyModelsMatchTheMethodOnTransformers) {
  REQUIRE_PYTHON();
  expect_reference_injection(tiny_model("xlnet"), 0, 0.1);
  expect_reference_injection(tiny_model("bert-untied-fp16"), 0.7, 0.7);
}

TEST(Injection, RobertaSumsTheCaseVariantsOfItsWholeWords) {
  REQUIRE_PYTHON();
  const fs::path folder = hub_model("FacebookAI/roberta-base");
  REQUIRE(!folder.empty(), "roberta-base");
  expect_reference_injection(folder, 0, 0.025);
}

TEST(Injection, WithoutEmbeddingsIsTheUnmaskedLogitOfTransformers) {
  REQUIRE_PYTHON();
  const fs::path folder = hub_model("FacebookAI/roberta-base");
  REQUIRE(!folder.empty(), "roberta-base");
  const Instance instance{"en", "Quarrelsome men left", "Quarrelsome", Span{0, 11}};
  const Prompt prompt = prompt_of("lexsubgen", instance, {{"embeddings", false}, {"as_sentence", true}});
  EXPECT_EQ(encoded_for(folder, prompt).text, "<s> And quarrelsome men left . </s>");
  const json request{{"folder", folder}, {"temperature", 1e30}, {"sequences", {described(folder, prompt)}}};
  const json expected = ask_feature_reference("injected", request).at(0).at(5);
  const std::vector<std::vector<std::string>> words{{expected[0].get<std::string>(), "quarrelsome"}};
  const Proposal proposal = Standalone<MaskedModel>(folder)->predict({&prompt, 1}, 3, {}, words).at(0);
  EXPECT_EQ(proposal.candidates.size(), 3);
  ASSERT_EQ(proposal.scored.size(), 1);
  EXPECT_NEAR(proposal.scored[0].scores.at("probability") / expected[1].get<double>(), 1, 1e-3);
}

TEST(Injection, TargetsOfOneSentenceGetWhatEachWouldAlone) {
  REQUIRE_PYTHON();
  const std::string sentence = "the hall of the old house was vast and the way to the hall was long and old";
  std::vector<Prompt> prompts;
  for (const std::string_view word : split(sentence, ' ')) {
    const auto begin = static_cast<std::size_t>(word.data() - sentence.data());
    const Instance instance{"en", sentence, std::string(word), Span{begin, begin + word.size()}};
    prompts.push_back(prompt_of("lexsubgen", instance, {{"embeddings", false}}));
  }
  for (const char* name : {"bert", "mmbert"}) {
    const Standalone<MaskedModel> model(tiny_model(name));
    const auto together = model->predict(prompts, 1, {});
    for (std::size_t i = 0; i < prompts.size(); ++i) {
      const Candidate alone = model->predict({&prompts[i], 1}, 1, {}).at(0).candidates.at(0);
      EXPECT_NEAR(together[i].candidates.at(0).scores.at("probability"), alone.scores.at("probability"), 1e-5) << name;
    }
  }
}

TEST(Injection, ShowsEachFamilyItsOwnPartOfTheTarget) {
  REQUIRE_PYTHON();
  const Prompt prompt = prompt_of("injection", {"en", "a zqz b", "zqz", Span{2, 5}});
  EXPECT_EQ(encoded_for(tiny_model("bert"), prompt).text, "[CLS] a zqz b [SEP]");
  EXPECT_EQ(encoded_for(tiny_model("bert"), prompt).sequence.mask, 2);
  EXPECT_EQ(encoded_for(tiny_model("roberta"), prompt).text, "<s>a <mask> b</s>");

  const EncodedPrompt padded = encoded_for(tiny_model("xlnet"), prompt);
  const MaskedSequence& sequence = padded.sequence;
  EXPECT_THAT(padded.text, AllOf(HasSubstr("autumn. <eod>"), HasSubstr("collection. A "), testing::EndsWith(" b.")));
  EXPECT_THAT(padded.text, Not(testing::AnyOf(HasSubstr("zqz"), HasSubstr("<sep>"), HasSubstr("<cls>"))));
  EXPECT_EQ(sequence.ids.at(sequence.mask), sequence.target.front());
}

TEST(Injection, NeverInjectsABareSpaceIntoRoberta) {
  REQUIRE_PYTHON();
  const fs::path folder = tiny_model("roberta");
  const auto target = encoded_for(folder, prompt_of("injection", {"en", "a Zq", "Zq", Span{2, 4}})).sequence.target;
  EXPECT_EQ(spell_out(load_tokenizer(folder), target), "Z");
}

TEST(Injection, ALongSentenceKeepsItsTarget) {
  REQUIRE_PYTHON();
  const std::string side = fmt::to_string(fmt::join(std::vector<std::string>(700, "the "), ""));
  const Prompt prompt = prompt_of("injection", {"en", side + "zqz " + side, "zqz", Span{side.size(), side.size() + 3}});
  const EncodedPrompt encoded = encoded_for(tiny_model("bert"), prompt);
  EXPECT_EQ(encoded.sequence.ids.size(), 512);
  EXPECT_THAT(encoded.text, HasSubstr("the zqz the"));
  EXPECT_TRUE(encoded.shortened);
}

TEST(LsbertContext, MasksHalfOfTheFirstSentenceButNeverTheTarget) {
  REQUIRE_PYTHON();
  for (const fs::path& folder : {tiny_model("bert"), tiny_model("roberta")}) {
    const Tokenizer tokenizer = load_tokenizer(folder);
    const auto encode = [&](const Instance& instance, const Settings& settings) {
      return encode_prompt(tokenizer, prompt_of("lsbert", instance, settings), 512);
    };
    for (const Instance& instance : sample_dataset().instances) {
      const auto ids = encode(instance, {}).sequence.ids;
      const auto first_sentence = std::ranges::find(ids, tokenizer.frame.closing) - ids.begin() - 1;
      EXPECT_EQ(std::ranges::count(ids, tokenizer.mask), first_sentence / 2 + 1);
      EXPECT_EQ(encode(instance, {}).sequence.ids, ids);
      EXPECT_THAT(lowercase(encode(instance, {{"masked", 1.0}}).text), HasSubstr(lowercase(instance.target)));
      EXPECT_EQ(encode(instance, {{"masked", 0.0}}).sequence.ids,
                encode_prompt(tokenizer, prompt_of("sentence_pair", instance), 512).sequence.ids);
    }
    const Instance instance = sample_dataset().instances.front();
    EXPECT_NE(encode(instance, {{"seed", 2}}).text, encode(instance, {}).text);
  }
}

}  // namespace
}  // namespace lexgrid::test
