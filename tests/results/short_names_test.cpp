#include "results/selection/short_names.h"

#include <set>

#include "results/selection/ablation.h"
#include "tests/results/store_fixture.h"

namespace lexgrid::test {
namespace {

std::vector<std::string> short_values(const std::vector<StoredRun>& runs, const Field& field, DisplayNames names = {}) {
  names.short_names = std::make_shared<ShortNames>(runs);
  std::vector<std::string> values;
  values.reserve(runs.size());
  for (const StoredRun& run : runs) values.push_back(names.of(run, field, {}));
  return values;
}

std::vector<std::string> short_models(const std::vector<std::string>& models) {
  std::vector<StoredRun> runs;
  runs.reserve(models.size());
  for (const std::string& model : models)
    runs.push_back(as_stored(cell_with({link_to("vote")}, link_to("copy"), model)));
  return short_values(runs, {"model"});
}

StoredRun in_context(const ChainLink& context) {
  return as_stored(cell_with({link_to("vote")}, context));
}

TEST(ShortNames, AModelKeepsOnlyWhatTellsItFromTheOthers) {
  EXPECT_THAT(short_models({"google-bert/bert-base-uncased", "FacebookAI/roberta-base", "./models/mine"}),
              ElementsAre("bert-base", "roberta-base", "mine"));
  EXPECT_THAT(short_models({"a/bert-uncased", "a/bert-cased", "a/x", "b/x"}),
              ElementsAre("bert-uncased", "bert-cased", "a/x", "b/x"));
}

TEST(ShortNames, AComponentShowsOnlyTheParametersThatDiffer) {
  const auto expansion = [](const Setting& variant) {
    return in_context(link_to("query_expansion", {variant, given_setting("words", 3)}));
  };
  const std::vector runs{expansion(given_setting("variant", 1)), expansion(default_setting("variant", 2)),
                         in_context(link_to("lsbert", {given_setting("seed", 2)})), in_context(link_to("copy"))};
  EXPECT_THAT(short_values(runs, {"context"}),
              ElementsAre("Query expansion (variant=1)", "Query expansion (variant=2)", "LSBert", "Copy"));
  EXPECT_THAT(short_values(runs, {"context"}, {{{"query_expansion", "QE"}, {"variant", "v"}, {"Copy", "Repeat"}}}),
              ElementsAre("QE (v=1)", "QE (v=2)", "LSBert", "Repeat"));
}

TEST(ShortNames, ALongSettingGoesByANumber) {
  const auto with_text = [](const std::string& text) {
    return in_context(link_to("template", {given_setting("text", text)}));
  };
  const std::vector runs{with_text("{before}{target} or {mask}{after}"), with_text("{sentence} Simpler: {mask}")};
  ShortNames names(runs);
  const Renaming same = [](const std::string& name) { return name; };
  EXPECT_EQ(names.of(runs[0], {"context"}, {}, same), "Template 1");
  EXPECT_EQ(names.of(runs[1], {"context"}, {}, same), "Template 2");
  EXPECT_EQ(names.of(runs[0], {"context"}, {}, same), "Template 1");
  const auto shared = std::make_shared<ShortNames::Numbers>();
  EXPECT_EQ(ShortNames(runs, shared).of(runs[1], {"context"}, {}, same), "Template 1");
  EXPECT_EQ(ShortNames(runs, shared).of(runs[0], {"context"}, {}, same), "Template 2");
  EXPECT_THAT(names.legend("Copy"), IsEmpty());
  EXPECT_THAT(names.legend("Template 2, Template 1"), ElementsAre("Template 1 is “{before}{target} or {mask}{after}”.",
                                                                  "Template 2 is “{sentence} Simpler: {mask}”."));
}

TEST(ShortNames, DifferentSettingsNeverShareAName) {
  Random random(3);
  for (int round = 0; round < 300; ++round) {
    std::vector<StoredRun> runs;
    for (int i = 0; i < 6; ++i) {
      std::vector<Setting> parameters;
      for (const char* name : {"top", "weights.top", "list"}) {
        const std::size_t value = random.below(3);
        const std::string text(name == std::string("list") ? 15 * value : 1, static_cast<char>('0' + value));
        parameters.push_back(value == 0 ? default_setting(name, text) : given_setting(name, text));
      }
      const std::array models{"a/x", "b/x", "a/x-uncased", "x"};
      const ChainLink ranker =
          link_to(random.below(2) == 0 ? "vote" : "borda", parameters, random.below(3) == 0 ? "Vote" : "");
      runs.push_back(as_stored(cell_with({ranker}, link_to("copy"), models.at(random.below(models.size())))));
    }
    for (const Field& field : Fields{{"model"}, {"ranker"}}) {
      std::map<std::string, std::string> labels;
      const std::vector<std::string> values = short_values(runs, field);
      for (std::size_t i = 0; i < runs.size(); ++i) {
        const std::string label = label_of(runs[i], field);
        ASSERT_EQ(labels.try_emplace(values[i], label).first->second, label) << values[i];
      }
    }
  }
}

TEST(Ablation, NamesEachRunAfterWhatItChanges) {
  const auto weighted = [](double frequency, const Setting& top) {
    return link_to("weighted",
                   {given_setting("weights.score", 1.0), given_setting("weights.frequency", frequency), top});
  };
  const ChainLink full = weighted(1, default_setting("top", 0));
  std::vector<StoredRun> runs{as_stored(cell_with({link_to("vote"), weighted(0, default_setting("top", 0))})),
                              as_stored(cell_with({link_to("vote"), full})),
                              as_stored(cell_with({full})),
                              as_stored(cell_with({link_to("vote"), weighted(2, given_setting("top", 5))})),
                              as_stored(cell_with({link_to("borda"), full})),
                              as_stored(cell_with({link_to("vote"), full}, link_to("none"))),
                              as_stored(cell_with({link_to("vote"), full}, link_to("copy"), "owner/roberta")),
                              as_stored(cell_with({weighted(2, default_setting("top", 0)), link_to("vote")})),
                              as_stored(cell_with({link_to("vote"), full}))};
  runs.back().id = runs.back().key = "filtered";
  runs.back().settings.on("post_filter") = {link_to("first")};
  std::vector<ScoredSystem> systems;
  systems.reserve(runs.size());
  for (const StoredRun& run : runs) systems.emplace_back(std::vector{&run});
  name_as_ablation(systems, runs[1].id, {});
  std::vector<std::string> names(systems.size());
  std::ranges::transform(systems, names.begin(), &ScoredSystem::name);
  EXPECT_THAT(names, ElementsAre("Full system", "w/o frequency", "w/o vote", "frequency=2, top=5", "w/o vote, w/ borda",
                                 "w/o context", "model: owner/roberta",
                                 "ranker: weighted(weights={score=1,frequency=2})+vote", "w/ first"));
}

}  // namespace
}  // namespace lexgrid::test
