#include "core/io/environment.h"
#include "harness/present/facets.h"
#include "harness/run/training.h"
#include "strategies/features/scorers/slot_tagger.h"
#include "tests/harness/grid_fixture.h"
#include "tests/harness/results_fixture.h"

namespace lexgrid::test {
namespace {

using Breakdown = Results;

TEST_F(Breakdown, ScoresEachClassApart) {
  REQUIRE_PUBLIC_DATA();
  workspace.write("three.tsv",
                  "They object to it.\tobject\tprotest\tdisagree\tcomplain\tresist\toppose\n"
                  "The object fell.\tobject\tthing\tthing\titem\n"
                  "A lugubrious song.\tlugubrious\tsad\tgloomy\tdark\n");
  workspace.write("mine.tsv",
                  "They object to it.\tobject\tresist\nThe object fell.\tobject\tball\n"
                  "A lugubrious song.\tlugubrious\tsad\n");
  ok("import mine.tsv --name mine --dataset three.tsv --language en");
  const auto by = [&](const std::string& facet) { return rows("breakdown mine --metrics ACC@1 --by " + facet); };
  EXPECT_THAT(by("pos"), ElementsAre("noun|1|0.0000", "verb|1|1.0000", "adjective|1|1.0000"));
  EXPECT_THAT(by("frequency"), ElementsAre("below 3|1|1.0000", "4.5 or more|2|0.5000"));
  EXPECT_THAT(by("agreement"), ElementsAre("below 25%|1|1.0000", "25% to below 35%|1|1.0000", "50% or more|1|0.0000"));
  EXPECT_THAT(refusal("breakdown mine --by pieces"), HasSubstr("none of these runs has a model"));
}

TEST_F(Grid, ARunStoresItsTargetsPiecesAsTheTokenizerCountsThem) {
  workspace.write("data.tsv",
                  std::string(sample_text()) + "A zigzagging road.\tzigzagging\tbent\nThe vasts.\tvasts\tbig\n");
  run("--set model=./bert --set context=copy --set ranker=model_order");
  const std::vector<std::string> targets = workspace.query("SELECT target FROM instances ORDER BY instance");
  std::vector<std::string> expected;
  for (const auto& ids : ask_feature_reference("pieces", {{"folder", workspace / "bert"}, {"texts", targets}})) {
    expected.push_back(std::to_string(ids.size()));
  }
  EXPECT_EQ(workspace.query("SELECT target_pieces FROM prompts ORDER BY instance"), expected);
  fs::remove_all(workspace / "bert");
  EXPECT_THAT(workspace.lexgrid("breakdown context=copy --by pieces").output,
              testing::ContainsRegex("4 or more +" + one("SELECT count(*) FROM prompts WHERE target_pieces >= 4")));
}

TEST(FullBreakdown, TheGoldTellsThePartOfSpeechAsATaggerDoes) {
  REQUIRE_PUBLIC_DATA();
  REQUIRE(!hub_model(default_tagger_encoder).empty(), default_tagger_encoder);
  const TemporaryFolder folder;
  const ScopedVariable data("LEXGRID_DATA", public_data());
  const ScopedVariable cache("LEXGRID_CACHE", environment_variable("LEXGRID_TEST_CACHE").value_or(folder.path()));
  Reporter quiet;
  Runtime runtime({}, cache_folder(), quiet);
  const ComponentInfo component{.name = "test", .parameters = SlotTagger::parameters()};
  const Choice choice{"test", &component, Parameters(component.parameters)};
  Inputs inputs({}, quiet);
  const auto step = StepPlanner(inputs, {}).step(choice, "en", full_precision);
  ensure_resources(*step, runtime);

  const Dataset dataset = public_dataset("tsar2022-en-test");
  const Facet facet = part_of_speech_facet(dataset, "", quiet);
  const std::vector<std::string> tags{"NOUN", "VERB", "ADJ", "ADV", ""};
  std::size_t same = 0;
  for (std::size_t i = 0; i < dataset.instances.size(); ++i) {
    const WordTag tag = SlotTagger::shared(step->parameters, runtime).target_tag(dataset.instances[i]);
    same += tag.part_of_speech == tags.at(facet.places[i]) ? 1 : 0;
  }
  std::cout << same << " of " << dataset.instances.size() << " agree\n";
  EXPECT_GE(same * 100, 85 * dataset.instances.size());
}

}  // namespace
}  // namespace lexgrid::test
