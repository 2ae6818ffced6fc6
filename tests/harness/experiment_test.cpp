#include "harness/config/experiment.h"

#include <fmt/ranges.h>

#include "tests/support/fixtures.h"

namespace lexgrid::test {
namespace {

class ExperimentFile : public testing::Test {
 protected:
  Experiment load(const std::string& yaml, const std::vector<std::string>& settings = {}) const {
    return load_experiment(folder.write("e.yaml", yaml), settings);
  }

  std::vector<std::string> cells(const std::string& yaml, const std::vector<std::string>& settings = {}) const {
    std::vector<std::string> labels;
    for (const CellSpec& cell : load(yaml, settings).cells) {
      labels.push_back(fmt::format("{} {} {} {} {} {}", cell.dataset->label, cell.source->model_label,
                                   cell.source->context_label, cell.candidates, cell.filter->label,
                                   cell.ranker->label));
    }
    return labels;
  }

  TemporaryFolder folder;
  const std::string base = "grid:\n  dataset: sample\n  model: m\n";
};

TEST_F(ExperimentFile, HasDefaultsForAllButDatasetAndModel) {
  EXPECT_THAT(cells(base), ElementsAre("sample m copy 20 whole_words model_order"));
  EXPECT_EQ(load(base).name, "e");
  EXPECT_EQ(cells("\uFEFF---\r\n# note\r\ngrid:\r\n  dataset: sample\r\n\r\n  model: [m]\r\n"), cells(base));
}

TEST_F(ExperimentFile, MergesMappingsAsYamlDoes) {
  const Experiment experiment =
      load("grid:\n  model: m\n  dataset:\n    - &own {path: a.tsv, language: es}\n    - {<<: *own, path: b.tsv}\n");
  EXPECT_EQ(experiment.cells.at(1).dataset->label, "b.tsv");
  EXPECT_EQ(experiment.cells.at(1).dataset->format.language, "es");
}

TEST_F(ExperimentFile, SweepsEveryListedParameter) {
  EXPECT_THAT(cells("candidates: [5, 9]\n" + base + "  context: {copy: {separator: [False, true]}}\n"),
              ElementsAre("sample m copy 5 whole_words model_order", "sample m copy 9 whole_words model_order",
                          "sample m copy(separator=true) 5 whole_words model_order",
                          "sample m copy(separator=true) 9 whole_words model_order"));
}

TEST_F(ExperimentFile, SweepsTheParametersOfATrainer) {
  EXPECT_THAT(cells(base + "  ranker: {ranking: {classifier: [{seed: [1, 2]}, mine.model]}}\n"),
              ElementsAre(testing::EndsWith(" ranking"), HasSubstr("ranking(classifier={seed=2})"),
                          HasSubstr("ranking(classifier=mine.model)")));
}

TEST_F(ExperimentFile, ChainsTheFiltersOfAnInnerList) {
  EXPECT_THAT(cells(base + "  filter: [none, cental, [whole_words, lowercase]]\n"),
              ElementsAre(HasSubstr(" none "), HasSubstr(" cental "), HasSubstr(" whole_words+lowercase ")));
}

TEST_F(ExperimentFile, PairsAxesAndExcludesCells) {
  const std::string yaml = R"(
grid: {context: [none, copy]}
paired:
  - {dataset: tsar2022-en-test, model: [a, b]}
  - {dataset: {path: my.tsv, language: ES}, model: c, ranker: {frequency: {list: es.txt}}}
exclude:
  - {model: [a, b], context: none}
  - {dataset: my.tsv, context: copy}
)";
  EXPECT_THAT(cells(yaml), ElementsAre("tsar2022-en-test a copy 20 whole_words model_order",
                                       "tsar2022-en-test b copy 20 whole_words model_order",
                                       "my.tsv c none 20 whole_words frequency(list=es.txt)"));
  EXPECT_EQ(load(yaml).cells.back().dataset->format.language, "es");
}

TEST_F(ExperimentFile, PoolsStandBesideSingleGenerators) {
  const Experiment experiment =
      load("pools:\n  p: [{model: [a, b], context: [none, copy]}, {model: c}]\n" + base + "  pool: p\n");
  ASSERT_EQ(experiment.cells.size(), 2);
  EXPECT_EQ(experiment.cells[1].source->model_label, "pool:p");
  EXPECT_EQ(experiment.cells[1].source->generators.size(), 5);
}

TEST_F(ExperimentFile, LiesOverItsIncludesWhosePathsAreTheirOwn) {
  folder.write("common/model/config.json", "");
  folder.write("common/base.yaml",
               "name: base\ncandidates: 7\ngrid: {dataset: {path: d.tsv, language: en}, model: model, ranker: vote}\n");
  const Experiment experiment = load("include: common/base.yaml\ngrid: {ranker: frequency}\n");
  const CellSpec& cell = experiment.cells.at(0);
  EXPECT_EQ(experiment.name, "e");
  EXPECT_EQ(cell.candidates, 7);
  EXPECT_EQ(cell.ranker->label, "frequency");
  EXPECT_EQ(cell.dataset->path, folder / "common/d.tsv");
  EXPECT_EQ(cell.source->generators.at(0).model.folder, folder / "common/model");
  EXPECT_FALSE(cell.source->generators.at(0).model.hub_name);
}

TEST_F(ExperimentFile, SettingsHoldInEveryCell) {
  const std::string yaml =
      "candidates: 5\ngrid: {dataset: sample}\npaired: [{model: a}]\nexclude: {model: a, context: copy}\n";
  EXPECT_THAT(cells(yaml, {"model=[x, y]", "candidates=3", "grid.context.copy.separator=true"}),
              ElementsAre("sample x copy(separator=true) 3 whole_words model_order",
                          "sample y copy(separator=true) 3 whole_words model_order"));
  EXPECT_THAT(error_of([&] { load(base, {"modle=x"}); }),
              HasSubstr("--set modle=x: unknown key 'modle'; did you mean 'model'?"));
  EXPECT_THAT(error_of([&] { load(base, {"ranker=vot"}); }), HasSubstr("--set ranker=vot: unknown ranker"));
  EXPECT_THAT(error_of([&] { load(base, {"model"}); }), HasSubstr("expected key=value"));
}

TEST_F(ExperimentFile, ASettingLeavesPoolsAndOtherAxesChecksAlone) {
  const std::string yaml = "pools: {p: {model: a}}\ngrid: {dataset: sample}\npaired: [{model: a}, {pool: p}]\n";
  EXPECT_THAT(cells(yaml, {"model=x"}), ElementsAre(HasSubstr(" x copy "), HasSubstr(" pool:p ")));
  EXPECT_THAT(error_of([&] { load(yaml + "exclude: {model: b}\n", {"ranker=vote"}); }), HasSubstr("matches nothing"));
  EXPECT_THAT(error_of([&] { load(yaml, {"model=x", "exclude={model: y}"}); }), HasSubstr("matches nothing"));
  EXPECT_THAT(cells("candidates: 9\n" + base, {"ranker=frequency", "paired=[{ranker: vote, candidates: 5}]"}),
              ElementsAre("sample m copy 5 whole_words frequency"));
}

TEST_F(ExperimentFile, ADottedSettingKeepsTheOtherParameters) {
  const std::string expected = "sample m copy 20 common(above=7,list=mine.txt) model_order";
  EXPECT_THAT(cells(base, {"filter.common.above=7", "filter.common.list=mine.txt"}), ElementsAre(expected));
  EXPECT_THAT(cells(base + "  filter: [none, {common: {above: 7}}]\n", {"filter.common.list=mine.txt"}),
              ElementsAre(expected));
  EXPECT_THAT(cells(base + "paired: {filter: {common: {above: 7}}}\n", {"filter.common.list=mine.txt"}),
              ElementsAre(expected));
  EXPECT_THAT(cells(base + "  filter: [[lowercase, {common: {above: 7}}]]\n", {"filter.common.list=mine.txt"}),
              ElementsAre(HasSubstr("lowercase+common(above=7,list=mine.txt)")));
  const std::string named = "grid: {dataset: [sample, {path: a.tsv, language: en, name: A}], model: m}";
  EXPECT_THAT(cells(named, {"dataset.encoding=latin1"}), ElementsAre(HasSubstr("sample m"), HasSubstr("A m")));
  EXPECT_THAT(cells(named, {"dataset.path=b.tsv"}), ElementsAre(HasSubstr("b.tsv m")));
  EXPECT_EQ(load(base, {"dataset.path=d.tsv", "dataset.language=es"}).cells.at(0).dataset->format.language, "es");
}

TEST_F(ExperimentFile, RefusesWhatWouldSilentlyDoSomethingElse) {
  folder.write("base.yaml", base + "paired: [{ranker: vote, candidates: 5}]\n");
  EXPECT_THAT(error_of([&] { load("include: base.yaml\ncandidates: 3\n"); }), HasSubstr("'candidates' has no effect"));
  folder.write("later.yaml", "candidates: 3\n");
  EXPECT_THAT(cells("include: [base.yaml, later.yaml]\npaired: {ranker: borda}"),
              ElementsAre("sample m copy 3 whole_words borda"));
  EXPECT_THAT(error_of([&] { load("include: base.yaml\ngrid: {ranker: borda}\n"); }),
              HasSubstr("e.yaml:2: 'ranker' has no effect"));
  EXPECT_THAT(error_of([&] { load(base + "  context: {template: {text: '{sentence} [MASK] {mask}'}}\n"); }),
              HasSubstr("e.yaml:4: write {mask} for [mask]"));
}

TEST_F(ExperimentFile, MistakesAreNamedWithTheirLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "e.yaml is empty"},
      {"just words", "e.yaml:1: an experiment must be a mapping"},
      {base + "  rankr: vote\n", "e.yaml:4: in grid, unknown key 'rankr'; did you mean 'ranker'?"},
      {base + "  model: n\n", "e.yaml:4: the key 'model' is repeated from line 3"},
      {base + "  ranker:\n    - vote\n    - frequncy\n",
       "e.yaml:6: unknown ranker 'frequncy'; did you mean 'frequency'?"},
      {base + "  context: {copy: {seperator: true}}\n",
       "e.yaml:4: in the parameters of copy, unknown key 'seperator'; did you mean"},
      {base + "  context: {copy: {separator: maybe}}\n", "e.yaml:4: separator must be true or false, not 'maybe'"},
      {base + "  context: []\n", "e.yaml:4: context has no value"},
      {base + "ranker: vote\n", "e.yaml:4: 'ranker' belongs under 'grid:'"},
      {base + "candidates: 0\n", "e.yaml:4: candidates must be a whole number from 1 to 1000"},
      {base + "metrics: [MAP3]\n", "e.yaml:4: unknown metric 'MAP3'"},
      {base + "  context: {query_expansion: {variant: 3}}\n", "e.yaml:4: variant must be a whole number from 1 to 2"},
      {base + "  ranker: {ranking: {classifier: {sead: 2}}}\n", "unknown key 'sead'; did you mean 'seed'?"},
      {base + "  filter: {inflect: {tagger: {encoder: m}}}\n", "e.yaml:4: set 'encoder' beside 'tagger'"},
      {base + "  pool: p\n", "e.yaml:4: unknown pool 'p'"},
      {"pools: {p: {model: a}}\ngrid: {dataset: sample, pool: p, context: none}\n",
       "e.yaml:2: 'context' has no effect here, since a pool's"},
      {base + "  ranker: frequncy\npaired: [{ranker: vote}]\n", "e.yaml:4: unknown ranker 'frequncy'"},
      {base + "  ranker: {frequency: {list: wordfreq-eng}}\n",
       "e.yaml:4: unknown file or resource 'wordfreq-eng'; did you mean 'wordfreq-en'?"},
      {base + "exclude: [{model: n}]\n", "e.yaml:4: this exclusion matches nothing in the grid"},
      {base + "exclude: [{model: m}]\n", "e.yaml:4: the exclusions leave no cell"},
      {base + "include: e.yaml\n", "includes itself"},
      {base + "---\n" + base, "a second YAML document"},
      {"grid:\n\tdataset: sample\n", "e.yaml:2:"},
      {"grid: {model: m, dataset: tsar2022-en-tset}\n", "did you mean 'tsar2022-en-test'?"},
      {"grid: {model: m, dataset: my.tsv}\n", "{path: my.tsv, language: en}"},
      {"grid: {dataset: sample}\n", "e.yaml:1: no model is named"},
  };
  for (const auto& [yaml, message] : cases) EXPECT_THAT(error_of([&] { load(yaml); }), HasSubstr(message)) << yaml;
}

TEST_F(ExperimentFile, IsRefusedPastTheLimits) {
  const std::string many = fmt::format("[{}]", fmt::join(std::vector<std::string>(1001, "m"), ","));
  const std::string counts = fmt::format("[{}]", fmt::join(std::vector(1000, 1), ","));
  EXPECT_THAT(
      error_of([&] { load(fmt::format("grid: {{dataset: sample, model: {}, candidates: {}}}", many, counts)); }),
      HasSubstr("more cells than the limit"));
  EXPECT_THAT(error_of([&] { load(base + "  candidates: {choice: [1, [1, 2]]}\nsearch: {budget: 600000}\n"); }),
              HasSubstr("more cells than the limit"));
  EXPECT_THAT(error_of([&] { load("grid: &self [*self]"); }), HasSubstr("nest deeper than the limit"));
  std::string aliases = "a0: &a0 x\n";
  for (int i = 1; i < 20; ++i) aliases += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}]\n", i, i - 1);
  EXPECT_THAT(error_of([&] { load(aliases); }), HasSubstr("expands to more than"));
}

TEST(ShippedExperiments, AllLoad) {
  std::size_t files = 0;
  for (const auto& entry : fs::recursive_directory_iterator(source_folder() / "experiments")) {
    if (entry.path().extension() != ".yaml" || entry.path().stem() == "common" || entry.path().stem() == "prompts")
      continue;
    EXPECT_THAT(load_experiment(entry.path()).cells, Not(IsEmpty()));
    ++files;
  }
  EXPECT_GE(files, 10);
}

}  // namespace
}  // namespace lexgrid::test
