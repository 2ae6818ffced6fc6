#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "models/bert_score.h"
#include "models/masked_model.h"
#include "models/support_vectors.h"
#include "models/word_encoder.h"
#include "tests/support/fixtures.h"
#include "tests/support/standalone.h"
#include "training/level_examples.h"
#include "training/rank_correlation.h"

namespace lexgrid::test {
namespace {

using nlohmann::json;

void expect_bert_scores(const std::string& name, std::size_t layer) {
  REQUIRE_PYTHON();
  const fs::path folder = hub_model(name);
  REQUIRE(!folder.empty(), name);
  EXPECT_EQ(BertScorer::resolve_layer(folder, 0), layer);
  const Standalone<BertScorer> scorer(folder, {.batch_tokens = 50}, 0);
  std::vector<Instance> instances = sample_dataset().instances;
  instances.resize(4);
  instances.push_back({"en", "Vast (and café-like), it was.", "Vast", Span{0, 4}});

  const std::vector<std::string> words{"big", "put up with", "Unpronounceable"};
  json request{{"folder", folder}, {"layer", layer}};
  std::vector<double> ours;
  for (const Instance& instance : instances) {
    const auto texts = in_place_of_target(instance, words);
    std::ranges::copy(scorer->f1({instance.before(), instance.spelling(), instance.after()}, texts),
                      std::back_inserter(ours));
    for (const auto& [before, word, after] : texts) {
      request["candidates"].push_back(fmt::format("{}{}{}", before, word, after));
      request["references"].push_back(instance.sentence);
    }
  }
  EXPECT_LT(largest_difference(ours, ask_feature_reference("bertscore", request).get<std::vector<double>>()), 1e-4);
}

/// On the WordNet examples' own vectors, a fifth of which are tested.
void expect_scikit_learns_levels(const fs::path& folder, std::size_t layers, std::size_t stride) {
  Reporter quiet;
  const auto examples = locate_level_examples(public_entry("cefr-wordnet-en"), public_entry("wordnet-en"), {}, quiet);
  std::vector<WordInContext> training;
  std::vector<WordInContext> testing;
  std::vector<int> labels;
  for (std::size_t i = 0; i < examples.size(); i += stride) {
    const bool tested = i / stride % 5 == 0;
    (tested ? testing : training).push_back(examples[i].in_context());
    if (!tested) labels.push_back(examples[i].level);
  }
  const Standalone<WordEncoder> encoder(folder, {}, 1, layers);
  const auto rows = encoder->word_means(training);
  const auto tested = encoder->word_means(testing);
  const std::vector<int> expected =
      ask_feature_reference("support_vectors", {{"rows", rows}, {"labels", labels}, {"tested", tested}});
  const SupportVectorClassifier machine(rows, labels);
  EXPECT_GT(std::set(expected.begin(), expected.end()).size(), 1);
  EXPECT_EQ(machine.predict(tested), expected);
  EXPECT_EQ(SupportVectorClassifier(machine.save()).predict(tested), expected);
  std::cout << expected.size() << " predictions compared\n";
}

TEST(BertScore, MatchesThePackageOnBertAndRoberta) {
  expect_bert_scores("google-bert/bert-base-uncased", 9);
  expect_bert_scores("FacebookAI/roberta-base", 10);
}

TEST(FullBertScore, MatchesThePackageOnItsEnglishDefault) {
  expect_bert_scores("FacebookAI/roberta-large", 17);
}

TEST(BertScore, SeesAWordAtTheEndOfALongSentence) {
  REQUIRE_PYTHON();
  std::string before;
  while (before.size() < 4000) before += "the ";
  const auto scores =
      Standalone<BertScorer>(tiny_model("bert"), {}, 2)
          ->f1({before, "vast", "."}, std::vector<WordInContext>{{before, "vast", "."}, {before, "big", "."}});
  EXPECT_NEAR(scores.at(0), 1, 1e-6);
  EXPECT_LT(scores.at(1), 1 - 1e-5);
}

TEST(WordEncoder, MeansOfWordsAndPhrasesMatchTransformers) {
  REQUIRE_PYTHON();
  const std::vector<WordInContext> texts{
      {"They ", "put up with", " it."}, {"", "Zebras", "' stripes"}, {"a (", "vast", ")"}};
  for (const fs::path& folder : {tiny_model("bert"), tiny_model("roberta")}) {
    json request{{"folder", folder}};
    for (const auto& [before, word, after] : texts) request["texts"].push_back({before, word, after});
    std::vector<float> expected;
    for (const json& row : ask_feature_reference("word_means", request))
      expected.insert(expected.end(), row.begin(), row.end());
    EXPECT_LT(largest_difference(Standalone<WordEncoder>(folder, {}, 1, 2)->word_means(texts), expected), 1e-4)
        << folder;
  }
}

TEST(MaskedModel, MeanLossesMatchTransformers) {
  REQUIRE_PYTHON();
  // The last four share passes.
  const std::vector<std::string> texts{
      "a vast hall, zqz", "big", "The rules were hard to follow.", "a b c", "a d c", "a b d", "a b c"};
  const fs::path folder = tiny_model("bert");
  const std::vector<double> expected = ask_feature_reference("losses", {{"folder", folder}, {"texts", texts}});
  EXPECT_LT(largest_difference(Standalone<MaskedModel>(folder, {.batch_tokens = 40})->mean_losses(texts), expected),
            1e-4);
}

TEST(SupportVectors, PredictAsScikitLearnDoes) {
  REQUIRE_PYTHON();
  REQUIRE_PUBLIC_DATA();
  const fs::path folder = hub_model("google-bert/bert-base-uncased");
  REQUIRE(!folder.empty(), "bert-base-uncased");
  expect_scikit_learns_levels(folder, 2, 8);
}

TEST(FullSupportVectors, PredictAsScikitLearnDoesOnAllTwelveLayers) {
  REQUIRE_PYTHON();
  REQUIRE_PUBLIC_DATA();
  const fs::path folder = hub_model("google-bert/bert-base-uncased");
  REQUIRE(!folder.empty(), "bert-base-uncased");
  expect_scikit_learns_levels(folder, 12, 3);
}

TEST(RankCorrelation, MatchesScipyWithTies) {
  REQUIRE_PYTHON();
  Random random(5);
  std::vector<double> first;
  std::vector<double> second;
  while (first.size() < 200) {
    first.push_back(static_cast<double>(random.below(6)));
    second.push_back(first.back() + static_cast<double>(random.below(9)));
  }
  EXPECT_NEAR(rank_correlation(first, second),
              ask_feature_reference("spearman", {{"first", first}, {"second", second}}), 1e-12);
}

}  // namespace
}  // namespace lexgrid::test
