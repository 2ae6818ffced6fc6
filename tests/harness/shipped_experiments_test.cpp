#include <array>

#include <fmt/format.h>

#include "datasets/catalogue.h"
#include "harness/config/experiment.h"
#include "metrics/metric.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

/// `expected` has the scores in the order of the official metrics, by the run's value of `field`.
void expect_official_scores(const Workspace& workspace, const std::string& field,
                            const std::map<std::string, std::array<double, 10>>& expected) {
  const auto metrics = official_metrics();
  for (const auto& [value, scores] : expected) {
    for (std::size_t i = 0; i < metrics.size(); ++i) {
      const auto ours = workspace.query(
          fmt::format("SELECT value FROM scores WHERE {} = '{}' AND metric = '{}'", field, value, metrics[i].name));
      EXPECT_NEAR(std::stod(ours.at(0)), scores.at(i), 0.003) << value << ' ' << metrics[i].name;
    }
  }
}

/// `make test-full` installs these.
fs::path english_vectors() {
  return find_locally(find_in_catalogue("en_core_web_lg-centred").value_or(CatalogueEntry{})).value_or("");
}

std::string with_stand_ins() {
  return " --stand-ins --set stand_ins.cc.en.300=" + shell_word(english_vectors());
}

TEST(Quickstart, RunsOnBertWithNoOtherData) {
  REQUIRE(!hub_model("google-bert/bert-base-uncased").empty(), "bert-base-uncased");
  const Workspace workspace;
  const Finished finished = workspace.lexgrid("run " + shell_word(source_folder() / "experiments/quickstart.yaml"),
                                              "LEXGRID_DATA=nowhere HF_HUB_OFFLINE=1");
  ASSERT_EQ(finished.status, 0) << finished.errors;
  const auto contexts = workspace.query("SELECT context FROM scores WHERE metric = 'MAP@3' ORDER BY value");
  ASSERT_EQ(contexts.size(), 4);
  EXPECT_EQ(contexts.front(), "none");
}

TEST(BestAblation, HoldsEachBestSystemAsItIsShipped) {
  const auto systems_of = [](const std::string& name) {
    std::vector<std::string> systems;
    for (const CellSpec& cell : load_experiment(source_folder() / "experiments/best" / (name + ".yaml")).cells)
      systems.push_back(fmt::format("{} {} {}", cell.dataset->label, cell.filter->label, cell.ranker->label));
    return systems;
  };
  for (const char* language : {"en", "es", "pt"})
    EXPECT_THAT(systems_of("ablation"), testing::IsSupersetOf(systems_of(language))) << language;
}

TEST(FullCental, CopyRowsAreWithinThreeThousandthsOfThePaper) {
  REQUIRE_PUBLIC_DATA();
  // Table 3 of Wilkens et al. (2022), in the order of the official metrics.
  const std::map<std::string, std::array<double, 10>> published{
      {"google-bert/bert-base-uncased", {.4959, .3296, .2496, .1587, .7479, .8525, .9276, .2627, .3833, .4611}},
      {"google-bert/bert-large-uncased", {.5040, .3245, .2466, .1579, .7506, .8552, .9302, .2520, .3619, .4450}},
      {"FacebookAI/roberta-base", {.4772, .3263, .2497, .1604, .7962, .8793, .9490, .2359, .3753, .4745}},
      {"FacebookAI/roberta-large", {.3994, .2634, .1996, .1216, .7131, .8069, .8981, .1581, .2654, .3565}}};
  for (const auto& [model, values] : published) REQUIRE(!hub_model(model).empty(), model);

  const Workspace workspace;
  const Finished finished = workspace.lexgrid("run " + shell_word(source_folder() / "experiments/cental/copy.yaml"));
  ASSERT_EQ(finished.status, 0) << finished.errors;
  expect_official_scores(workspace, "model", published);
}

TEST(FullCental, TheEnglishVoteAfterOracleSelectionIsNearlyAlwaysRight) {
  REQUIRE_PUBLIC_DATA();
  REQUIRE_MODELS("google-bert/bert-large-uncased", "FacebookAI/roberta-large", "facebook/bart-large-cnn");
  REQUIRE(fs::exists(english_vectors()), "spaCy's vectors, from make vectors");
  const Workspace workspace;
  const Finished finished =
      workspace.lexgrid("reproduce cental/table4 --set 'exclude={pool: [es, pt]}'" + with_stand_ins(), keep_cache());
  ASSERT_EQ(finished.status, 0) << finished.errors;
  const auto bound = workspace.query(
      "SELECT value FROM bounds WHERE ranker LIKE 'vote%' AND oracle = 'selection' AND metric = 'ACC@1'");
  EXPECT_GE(std::stod(bound.at(0)), 0.98);
}

// P@1 is left out, since it is further from the published value: see docs/reproduction.md.
TEST(FullLexSubGen, GapP3AndR10OnLs07AreWithinHalfAPointOfThePublished) {
  REQUIRE_PUBLIC_DATA();
  REQUIRE_MODELS("google-bert/bert-large-cased", "FacebookAI/roberta-large");
  EXPECT_THAT(Workspace().lexgrid("reproduce lexsubgen/ls07 --set 'metrics=[GAP, P@3, R@10]'", keep_cache()).output,
              HasSubstr("12 values: matches 12,"));
}

TEST(FullModernBert, ScoresWithinThreeThousandthsOfTransformers) {
  REQUIRE_PUBLIC_DATA();
  REQUIRE(!hub_model("answerdotai/ModernBERT-base").empty(), "ModernBERT-base");
  // These were measured with transformers, and are in the order of the official metrics.
  const std::map<std::string, std::array<double, 10>> expected{
      {"copy", {.5549, .3884, .2918, .1831, .8123, .8766, .9436, .3136, .4450, .5254}},
      // NOLINTNEXTLINE(modernize-use-std-numbers)
      {"sentence_pair", {.5522, .3805, .2863, .1803, .7989, .8766, .9410, .3190, .4343, .5013}}};
  const Workspace workspace;
  workspace.printed("run cental/copy --set model=answerdotai/ModernBERT-base --set 'context=[copy, sentence_pair]'");
  expect_official_scores(workspace, "context", expected);
}

TEST(FullLikelihood, Int8LosesAtMostAHundredthOfMapAt3) {
  REQUIRE_PUBLIC_DATA();
  REQUIRE(!hub_model("HuggingFaceTB/SmolLM2-360M-Instruct").empty(), "SmolLM2-360M-Instruct");
  const Workspace workspace;
  const Finished finished = workspace.lexgrid("run likelihood", keep_cache());
  ASSERT_EQ(finished.status, 0) << finished.errors;
  std::cout << finished.output;
  const auto scores =
      workspace.query("SELECT value FROM scores WHERE ranker LIKE 'weighted%' AND metric = 'MAP@3' ORDER BY precision");
  EXPECT_GE(std::stod(scores.at(1)), std::stod(scores.at(0)) - 0.01);
}

TEST(FullBest, EachSystemIsWithinOneInstanceOfItsDocumentedScore) {
  REQUIRE_PUBLIC_DATA();
  REQUIRE_MODELS("answerdotai/ModernBERT-base", "FacebookAI/roberta-base", "FacebookAI/xlm-roberta-large",
                 "HuggingFaceTB/SmolLM2-1.7B-Instruct", "sentence-transformers/paraphrase-multilingual-mpnet-base-v2");
  const Workspace workspace;
  for (const auto& [language, aim, documented] :
       {std::tuple{"en", 0.87, 0.8713}, {"es", 0.64, 0.6576}, {"pt", 0.68, 0.7513}}) {
    const Finished finished = workspace.lexgrid(fmt::format("run best/{}", language), keep_cache());
    ASSERT_EQ(finished.status, 0) << finished.errors;
    const double accuracy = std::stod(
        workspace.query(fmt::format("SELECT value FROM scores WHERE language = '{}' AND metric = 'ACC@1'", language))
            .at(0));
    EXPECT_GE(accuracy, aim) << language;
    EXPECT_NEAR(accuracy, documented, 0.0028) << language;
  }
}

}  // namespace
}  // namespace lexgrid::test
