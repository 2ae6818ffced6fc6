#include <array>
#include <cmath>

#include <fmt/ranges.h>

#include "strategies/ranking/tree_inputs.h"
#include "strategies/registries.h"
#include "tests/support/fixtures.h"
#include "tests/support/workbench.h"

namespace lexgrid::test {
namespace {

// Trees are cached by their features' versions. Where a value, a trend or the order of columns must change, raise the
// feature's version: the trees would otherwise be given inputs other than those that they were trained on.

struct PinnedColumn {
  std::string name;
  /// "+" for rising and "-" for falling, and then "r" for relative.
  std::string kind;
  /// For big, large, wider and huge.
  std::vector<double> values;
};

const std::vector<PinnedColumn>& pinned_columns() {
  static const std::vector<PinnedColumn> pins{
      {"generators 1: place by 1", "-", {1, 4, 2, 2000}},
      {"generators 1: score by 1", "+r", {NAN, NAN, NAN, NAN}},
      {"generators 1: below the best of its length by 1", "-", {NAN, NAN, NAN, NAN}},
      {"generators 1: pieces by 1", "", {NAN, NAN, NAN, NAN}},
      {"generators 1: place by 2", "-", {2000, 1, 2000, 2}},
      {"generators 1: score by 2", "+r", {NAN, std::log(0.5), NAN, NAN}},
      {"generators 1: below the best of its length by 2", "-", {NAN, 0, NAN, NAN}},
      {"generators 1: pieces by 2", "", {NAN, NAN, NAN, NAN}},
      {"generators 1: sum within its length", "+r", {0, 0, 0, 0}},
      {"generators 1: sum of log-probabilities", "+r", {0, 0, 0, 0}},
      {"generators 1: share", "+r", {0.22848, 0.37966, 0.19593, 0.19593}},
      {"generators 1: votes", "+", {1, 2, 1, 1}},
      {"frequency 1: Zipf", "", {8.68, 8.63, 0, 7.98}},
      {"frequency 1: above the target's", "", {8.68, 8.63, 0, 7.98}},
      {"spelling 1: letters", "", {3, 5, 5, 4}},
      {"spelling 1: spaces", "", {0, 0, 0, 0}},
      {"spelling 1: start shared with the target", "", {0, 0, 0, 0}},
      {"spelling 1: ending shared with the target", "", {0, 0, 0, 0}},
      {"spelling 1: overlap with the target", "", {0, 0, 0, 0}},
      {"spelling 1: already in the sentence", "-", {0, 0, 0, 0}},
      {"form 1: in the dictionary", "+", {0, 0, 1, 0}},
      {"form 1: the target's lemma", "-", {0, 0, 0, 0}},
      {"form 1: the target's category", "+", {NAN, NAN, NAN, NAN}},
      {"form 1: the target's inflection", "+", {NAN, NAN, NAN, NAN}},
      {"form 1: the pool's inflection", "+", {0, 0, 0.19593, 0}},
      {"form 1: share of its lemma", "+", {0.22848, 0.37966, 0.19593, 0.19593}},
      {"thesaurus 1: listed under the target", "+", {1, 0, 0, 0}},
      {"thesaurus 1: strength under the target", "+", {1, 0, 0, 0}},
      {"thesaurus 1: lists the target", "+", {0, 0, 0, 0}},
      {"thesaurus 1: antonym", "-", {0, 0, 1, 0}},
      {"thesaurus 1: synonyms shared with the target", "+r", {0, 0, 0, 0}},
      {"thesaurus 1: listed under the leaders", "+r", {0, 0, 0, 0}},
      {"word_similarity 1: to the target", "+r", {0.40393, 0.26449, 0.62563, 0.83727}},
      {"word_similarity 1: to the leaders",
       "+r",
       {0.77243, 0.68168, 0.69321, 0.6823}},  // NOLINT(modernize-use-std-numbers)
      {"sentence_similarity 1: of the text", "+r", {0.86532, 0.81031, 0.83023, 0.88242}},
      {"sentence_similarity 1: of the word in it", "+r", {0.67073, 0.75946, 0.85152, 0.85461}},
      {"vectors 1: ", "+r", {0.70711, 0.89443, 0, 0.99388}},
      {"grammar 1: ", "+", {1, 0, 0, 0}},
      {"meaning 1: ", "+r", {0.81767, 0.781, 0.80734, 0.77736}},
      {"level 1: ", "-", {1, 1, 5, 5}},
      {"score 1: ", "+r", {NAN, std::log(0.5), NAN, NAN}},
      {"place 1: ", "-", {1, 2, 3, 4}},
      {"likelihood 1: ", "+r", {-7.38451, -6.79031, -20.75779, -18.8512}},
      {"share 1: ", "+r", {0.22848, 0.37966, 0.19593, 0.19593}},
  };
  return pins;
}

std::string kind_of(const FeatureColumn& column) {
  using enum FeatureColumn::Trend;
  const std::string sign = column.trend == rising ? "+" : "-";
  return (column.trend == any ? "" : sign) + (column.is_relative ? "r" : "");
}

TEST(Features, KeepTheValuesOfTheirVersion) {
  REQUIRE_PYTHON();
  Workbench bench;
  Settings settings = feature_resources(bench);
  settings["embedder"] = settings["encoder"];
  settings["model"] = resource_at(tiny_model("llama3"));
  settings["text"] = std::string("{sentence} {before}{mask}");
  const Instance instance{"en", "A vast hall.", "vast", Span{2, 6}};
  const std::vector<CandidateList> lists{
      {{"big", true, {}, {0}}, {"wider", true, {}, {0}}, {"vast", true, {}, {0}}, {"large", true, {}, {0}}},
      {{"large", true, {{"probability", 0.5}}, {1}}, {"huge", true, {}, {1}}}};
  const Pool pool(instance, merge_by_turns(lists), lists);
  ASSERT_THAT(pool.words, ElementsAre("big", "large", "wider", "huge"));

  std::vector<PinnedColumn> found;
  for (const Component<Feature>& feature : features().components) {
    if (feature.name == "program" || feature.name == "function") continue;
    for (const FeatureColumn& column : bench.make(feature, settings)->describe(pool))
      found.push_back(
          {fmt::format("{} {}: {}", feature.name, feature.version, column.name), kind_of(column), column.values});
  }
  ASSERT_EQ(names_of(found), names_of(pinned_columns()));
  for (std::size_t i = 0; i < found.size(); ++i) {
    const PinnedColumn& pin = pinned_columns()[i];
    EXPECT_EQ(found[i].kind, pin.kind) << pin.name;
    EXPECT_THAT(found[i].values, testing::Pointwise(testing::NanSensitiveDoubleNear(1e-4), pin.values)) << pin.name;
  }
}

/// Scores a word by its letters, as if each two were a piece.
class ByLetters : public OneByOne {
  std::vector<std::string> words_for(const Instance& /*instance*/) override { return {}; }

  std::vector<WordScore> score(const Instance& /*instance*/, std::span<const std::string> words) override {
    std::vector<WordScore> scores;
    for (const std::string& word : words) scores.push_back({-static_cast<double>(word.size()), word.size() / 2});
    return scores;
  }
};

TEST(Features, AskAGeneratorAboutTheWordsOfOthers) {
  Workbench bench;
  ByLetters generator;
  const std::array<Generator*, 1> sources{&generator};
  const Instance instance{"en", "A vast hall.", "vast", Span{2, 6}};
  const std::vector<CandidateList> lists{{{"big"}}};
  std::map<std::string, std::vector<double>> columns;
  for (const FeatureColumn& column :
       bench.make(features().at("generators"))->describe({instance, {{"big"}, {"huge"}, {"large"}}, lists, sources}))
    columns[column.name] = column.values;
  EXPECT_THAT(columns["place by 1"], ElementsAre(1, 2000, 2000));
  EXPECT_THAT(columns["score by 1"], ElementsAre(-3, -4, -5));
  EXPECT_THAT(columns["pieces by 1"], ElementsAre(1, 2, 2));
  EXPECT_THAT(columns["below the best of its length by 1"], ElementsAre(0, 0, 1));
  EXPECT_THAT(columns["sum within its length"], ElementsAre(0, 0, -1));
  EXPECT_THAT(columns["sum of log-probabilities"], ElementsAre(-3, -4, -5));
}

TEST(TreeInputs, AddARelativeColumnsDistanceFromTheBestAndItsPlace) {
  const TreeInputs inputs({relative_column("a", {1, NAN, 4}), {"b", {7, 8, 1e300}}});
  EXPECT_EQ(fmt::to_string(fmt::join(inputs.rows, " ")), "1 3 2 7 nan nan nan 8 4 0 1 3.4028235e+38");
  EXPECT_THAT(inputs.names, ElementsAre("a", "a", "a", "b"));
  using enum BoostedTrees::Trend;
  EXPECT_THAT(inputs.trends, ElementsAre(rising, falling, falling, any));
}

}  // namespace
}  // namespace lexgrid::test
