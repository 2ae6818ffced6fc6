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
      //PINS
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
  const Instance instance{"en", "A vast hall.", "vast", Span{2, 6}};
  const std::vector<CandidateList> lists{
      {{"big", true, {}, {0}}, {"wider", true, {}, {0}}, {"vast", true, {}, {0}}, {"large", true, {}, {0}}},
      {{"large", true, {{"probability", 0.5}}, {1}}, {"huge", true, {}, {1}}}};
  const Pool pool(instance, merge_by_turns(lists), lists);
  ASSERT_THAT(pool.words, ElementsAre("big", "large", "wider", "huge"));

  std::vector<PinnedColumn> found;
  FeatureTable old;//OLD
  for (const Component<Feature>& feature : features().components) {
    if (feature.name == "program") continue;
    for (const FeatureColumn& column : bench.make(feature, settings)->describe(pool))
    { if (feature.name != "score" && feature.name != "place") old.push_back(column);//OLD
      found.push_back({fmt::format("{} {}: {}", feature.name, feature.version, column.name), kind_of(column), column.values});
    }//OLD
  }
  for (auto& f : found) fmt::print("      {{\"{}\", \"{}\", {{{:.5g}}}}},\n", f.name, f.kind, fmt::join(f.values, ", "));//OLD
  { double sum = 0; const TreeInputs in(old); for (double weight = 0; const float value : in.rows) sum += (std::isnan(value) ? -1 : std::fmod(value, 100)) * (1 + std::fmod(++weight, 7)); fmt::print("SUM {} {}\n", sum, in.width()); }//OLD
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
  for (const FeatureColumn& column : bench.make(features().at("generators"))
                                         ->describe({instance, {{"big"}, {"huge"}, {"large"}}, lists, sources}))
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
