#include "models/generation/text_model.h"

#include <nlohmann/json.hpp>

#include "core/text.h"
#include "tests/support/fixtures.h"
#include "tests/support/standalone.h"

namespace lexgrid::test {
namespace {

using Beams = std::vector<std::pair<std::vector<TokenId>, std::string>>;

std::vector<Beams> beams_of(const fs::path& folder, const std::vector<Instance>& instances, std::size_t batch_size) {
  std::vector<std::string> sentences;
  sentences.reserve(instances.size());
  for (const Instance& instance : instances) sentences.push_back(instance.sentence);
  const Standalone<TextModel> model(folder);
  std::vector<Beams> all;
  for (std::size_t start = 0; start < sentences.size(); start += batch_size) {
    for (const auto& written : model->generate(std::span(sentences).subspan(start, batch_size), "en", 10, 64)) {
      Beams& beams = all.emplace_back();
      for (const auto& [ids, text] : written) beams.emplace_back(ids, text);
    }
  }
  return all;
}

std::vector<Instance> first_of_sample(std::size_t count) {
  std::vector<Instance> instances = sample_dataset().instances;
  instances.resize(count);
  return instances;
}

TEST(TextModel, TinyBartAndPegasusWriteTransformersBeamsInAnyBatch) {
  REQUIRE_PYTHON();
  const auto instances = first_of_sample(12);
  const nlohmann::json reference = ask_reference("beams", {tiny_model("bart"), tiny_model("pegasus")}, instances);
  for (const auto& [name, place] : {std::pair{"bart", 0}, {"pegasus", 1}, {"pegasus-published", 1}}) {
    for (const std::size_t batch_size : {1, 6}) {
      const auto ours = beams_of(tiny_model(name), instances, batch_size);
      for (std::size_t i = 0; i < instances.size(); ++i) {
        EXPECT_EQ(ours.at(i), reference.at(place).at(i).get<Beams>()) << name << ", sentence " << i + 1;
      }
    }
  }
}

/// Each candidate must have transformers' probability, and each of the likeliest first pieces that is a word by itself
/// must be a candidate.
void expect_transformers_substitutes(const fs::path& folder, const std::string& language_token, std::size_t count) {
  const Standalone<TextModel> model(folder);
  nlohmann::json cases;
  std::vector<double> ours;
  for (const Instance& instance : first_of_sample(count)) {
    const CandidateList list =
        model->substitutes(instance, {.beams = 50, .most_pieces = 5, .words_ahead = 3}).candidates;
    for (const Candidate& candidate : list) ours.push_back(std::log(candidate.scores.at("probability")));
    const auto ahead = split_into_tokens(instance.after());
    cases.push_back(
        {{"model", folder},
         {"source", instance.sentence},
         {"before", instance.before()},
         {"after", std::string(instance.after().begin(), ahead.at(std::min<std::size_t>(3, ahead.size()) - 1).end())},
         {"words", words_of(list)}});
    if (!language_token.empty()) cases.back()["language"] = language_token;
  }
  std::vector<double> expected;
  for (const auto& words : ask_writer_reference("likelihood", cases)) {
    for (const auto& word : words) expected.push_back(word.at(3));
  }
  EXPECT_LT(largest_difference(ours, expected), 1e-3) << folder;
  const nlohmann::json first_words = ask_writer_reference("first_words", cases);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    EXPECT_THAT(first_words.at(i).get<std::vector<std::string>>(),
                AllOf(Not(IsEmpty()), testing::IsSubsetOf(cases[i]["words"].get<std::vector<std::string>>())))
        << folder;
  }
}

TEST(TextModel, SubstitutesHaveTransformersProbabilities) {
  REQUIRE_PYTHON();
  expect_transformers_substitutes(tiny_model("nllb"), "eng_Latn", 6);
  expect_transformers_substitutes(tiny_model("m2m100"), "__en__", 6);
  expect_transformers_substitutes(tiny_model("bart"), "", 6);
}

TEST(TextModel, ATranslationModelWritesTransformersBeamsInTheTextsOwnLanguage) {
  REQUIRE_PYTHON();
  const std::string sentence = "El puerto quedó en calma.";
  for (const auto& [name, token] : {std::pair{"nllb", "spa_Latn"}, {"m2m100", "__es__"}}) {
    const Standalone<TextModel> model(tiny_model(name));
    std::vector<std::vector<TokenId>> ours;
    for (const auto written = model->generate({&sentence, 1}, "es", 4, 12); const WrittenText& beam : written.front())
      ours.push_back(beam.ids);
    const nlohmann::json question{{"model", tiny_model(name)}, {"source", sentence}, {"language", token}};
    EXPECT_EQ(nlohmann::json(ours), ask_writer_reference("beams", nlohmann::json::array({question})).at(0)) << name;
  }
  EXPECT_THAT(error_of([] { check_text_model_language(tiny_model("m2m100"), "eu"); }), HasSubstr("'eu'"));
}

TEST(FullTextModel, BartsSubstitutesHaveTransformersProbabilities) {
  REQUIRE_PYTHON();
  const fs::path folder = hub_model("facebook/bart-large-cnn");
  REQUIRE(!folder.empty(), "bart-large-cnn");
  expect_transformers_substitutes(folder, "", 2);
}

TEST(FullTextModel, BartWritesTransformersBeams) {
  REQUIRE_PYTHON();
  const fs::path folder = hub_model("facebook/bart-large-cnn");
  REQUIRE(!folder.empty(), "bart-large-cnn");
  const auto instances = first_of_sample(6);
  const nlohmann::json reference = ask_reference("beams", {folder}, instances);
  const auto ours = beams_of(folder, instances, 6);
  for (std::size_t i = 0; i < instances.size(); ++i) {
    EXPECT_EQ(ours.at(i), reference.at(0).at(i).get<Beams>()) << "sentence " << i + 1;
  }
}

}  // namespace
}  // namespace lexgrid::test
