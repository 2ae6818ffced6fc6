#include "harness/config/cell_settings.h"
#include "tests/harness/results_fixture.h"

namespace lexgrid::test {
namespace {

/// A generator that proposes one word for every instance.
std::string script_answering(const std::string& word) {
  return fmt::format(R"(exec sed -u 's/.*\("id":[^,}}]*\).*/{{\1, "words": ["{}"]}}/')", word);
}

SettingValue setting_named(const ChainLink& link, const std::string& name) {
  const std::vector<Setting>& parameters = link.settings->parameters;
  const auto found = std::ranges::find(parameters, name, &Setting::name);
  return found == parameters.end() ? SettingValue("(absent)") : found->value;
}

TEST(CellSettings, AreTypedAndNameWhatRuns) {
  const TemporaryFolder folder;
  const Experiment experiment = load_experiment(folder.write("e.yaml", R"(
stand_ins: {big/model: small/model, wordfreq-en: counts.txt}
grid:
  dataset: sample
  model: big/model
  context: {lsbert: {masked: 0.25, name: Ours}}
  filter: common
  ranker: {ranking: {classifier: {tune: false, seed: 2}}}
)"),
                                                {}, true);
  const CellSettings settings = cell_settings(experiment.cells.at(0), experiment.stand_ins);
  EXPECT_EQ(settings.source, SourceKind::masked_model);
  EXPECT_EQ(print_label(settings.on("model")), "small/model");
  EXPECT_EQ(settings.on("context").at(0).name, "Ours");
  EXPECT_EQ(setting_named(settings.on("context").at(0), "masked"), SettingValue(0.25));
  EXPECT_EQ(setting_named(settings.on("filter").at(0), "list"), SettingValue("counts.txt"));
  const ChainLink& ranker = settings.on("ranker").at(0);
  EXPECT_EQ(setting_named(ranker, "classifier.tune"), SettingValue(false));
  EXPECT_EQ(setting_named(ranker, "classifier.seed"), SettingValue(2));
  EXPECT_EQ(setting_named(ranker, "classifier.rankings"), SettingValue("cental-en-train"));
  EXPECT_EQ(print_label({&ranker, 1}), "ranking(classifier={tune=false,seed=2})");
}

TEST(CellSettings, PrintTheLabelsOfTheShippedExperiments) {
  for (const char* file : {"rcml/crossed.yaml", "rcml/ablation.yaml", "rcml/weights.yaml", "cental/heldout.yaml"}) {
    const Experiment experiment = load_experiment(source_folder() / "experiments" / file);
    ASSERT_GT(experiment.cells.size(), 1) << file;
    for (const CellSpec& cell : experiment.cells) {
      const CellSettings settings = cell_settings(cell, {});
      ASSERT_EQ(print_label(settings.on("context")), cell.source->context_label) << file;
      ASSERT_EQ(print_label(settings.on("filter")), cell.filter->label) << file;
      ASSERT_EQ(print_label(settings.on("ranker")), cell.ranker->label) << file;
    }
  }
}

class SettingsInTables : public Results {
 protected:
  /// Cells that fail have their settings too, so a model need not exist.
  void run_grid(const std::string& axes) const {
    workspace.write("s.yaml", "metrics: ACC@1\ngrid:\n  dataset: {path: data.tsv, language: en}\n" + axes);
    EXPECT_THAT(workspace.lexgrid("run s.yaml").output, HasSubstr("s on data.tsv"));
  }
};

TEST_F(SettingsInTables, ATemplateMayHoldAComma) {
  run_grid(R"(  model: ./absent
  context: {template: {text: ["{before}{target}, or {mask}{after}", "{before}{target} or {mask}{after}"]}})");
  EXPECT_THAT(
      rows("table s.yaml --rows context,context.text"),
      ElementsAre("template|{before}{target}, or {mask}{after}|", "template|{before}{target} or {mask}{after}|"));
}

TEST_F(SettingsInTables, AGeneratorHasItsOwnContextLabelAndItsParametersUnderModel) {
  workspace.write("a.sh", script_answering("big"));
  workspace.write("b.sh", script_answering("red"));
  const std::string axes = "  model: [./absent, {program: {script: [a.sh, b.sh], interpreter: sh}}]\n  context: none\n";
  run_grid(axes);
  EXPECT_THAT(rows("table s.yaml --where context=none --rows model"), ElementsAre("./absent|"));
  EXPECT_THAT(rows("table s.yaml --where context=generator --rows model,model.script"),
              ElementsAre("program(interpreter=sh)|a.sh|1.0000!", "program(interpreter=sh)|b.sh|0.0000"));
  EXPECT_THAT(refusal("table s.yaml --rows context.script"), HasSubstr("did you mean 'model.script'"));

  run_grid(axes + "exclude: [{context: generator}]");
  EXPECT_THAT(rows("table s.yaml --rows model"), ElementsAre("./absent|"));
}

TEST_F(SettingsInTables, AGeneratorsOldRunIsNotListedTwice) {
  fs::copy_file(source_folder() / "tests/stored/sources-3.db", workspace / "lexgrid.db",
                fs::copy_options::overwrite_existing);
  workspace.write("data.tsv", "The hall is vast.\tvast\tbig\n");
  workspace.write("gen.sh", script_answering(R"(big", "red)") + '\n');
  workspace.write("e.yaml", "grid: {dataset: {path: data.tsv, language: en}}");
  ok("run e.yaml --set 'model={program: {script: gen.sh, interpreter: sh}}'");
  EXPECT_THAT(workspace.query("SELECT context FROM runs WHERE model GLOB 'program*' AND latest"),
              ElementsAre("generator"));
}

TEST_F(SettingsInTables, ATrainersSeedsMakeOneMeanAndOneChoice) {
  REQUIRE_PUBLIC_DATA();
  run_grid(R"(  model: [{lists: weak.tsv}, {lists: good.tsv}]
  ranker: {ranking: {classifier: {rankings: semeval2012-trial, tune: false, seed: [1, 2, 3]}}})");
  const nlohmann::json means = tables("table s.yaml --mean-over-seeds").at(0).at("rows");
  ASSERT_EQ(means.size(), 2);
  EXPECT_EQ(means[0].at("runs").size(), 3);
  EXPECT_THAT(ok("select s.yaml --folds 2"), AllOf(HasSubstr("among 2 settings"), Not(HasSubstr("classifier.seed"))));
  EXPECT_THAT(ok("select s.yaml --folds 2 --where model=good.tsv"), HasSubstr("among 1 setting"));
}

TEST_F(SettingsInTables, AFilesDisplayNameThatMatchesNothingIsReported) {
  workspace.write("t.yaml", "tables: {t: {label: {model_ordr: Plain, frequency: Freq, weak: Poor}}}\n");
  const Finished table = workspace.lexgrid("table t.yaml");
  EXPECT_EQ(table.status, 0);
  EXPECT_EQ(table.errors,
            "warning: in 't', no label becomes 'Freq': unknown label 'frequency'; did you mean "
            "'frequency(list=counts.txt)'?\n"
            "warning: in 't', no label becomes 'Plain': unknown label 'model_ordr'; did you mean 'model_order'?\n");
}

TEST_F(SettingsInTables, ANameIsShownAndChangesNoRun) {
  const auto grid = [](const std::string& name) {
    return "  model: {lists: good.tsv}\n  filter: {first: {count: [1, 3], name: Cut}}\n"
           "  ranker: [model_order, {frequency: {list: counts.txt, name: " +
           name + "}}]";
  };
  run_grid(grid("Old"));
  const auto attempts = workspace.query("SELECT count(*) FROM attempts");
  run_grid(grid("New"));
  EXPECT_EQ(workspace.query("SELECT count(*) FROM attempts"), attempts);
  EXPECT_THAT(rows("table --experiment s --rows filter,ranker --metrics ACC@1 --where ranker=New"),
              ElementsAre("Cut(count=1)|New|0.7500", "Cut(count=3)|New|1.0000!"));
  EXPECT_THAT(rows("table s.yaml --rows ranker --where filter.count=3 --baseline New"),
              ElementsAre("model_order|0.7500*", "New|1.0000!"));
  EXPECT_THAT(workspace.query("SELECT DISTINCT ranker FROM runs WHERE experiment = 's' ORDER BY 1"),
              ElementsAre("frequency(list=counts.txt)", "model_order"));
  ok("plot intervals --experiment s --where filter.count=3");
  EXPECT_THAT(contents_of(workspace / "intervals.svg"), HasSubstr(">New<"));
}

}  // namespace
}  // namespace lexgrid::test
