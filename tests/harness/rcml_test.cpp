#include <fmt/ranges.h>

#include "tests/harness/grid_fixture.h"
#include "tests/support/workbench.h"

namespace lexgrid::test {
namespace {

using testing::ContainsRegex;

/// RCML on tiny models, with resources that know the sample.
class Rcml : public Grid {
 protected:
  void SetUp() override {
    Grid::SetUp();
    if (IsSkipped()) return;
    workspace.copy_model(tiny_model("xlnet"), "xlnet");
    workspace.write("dictionary", "halls,hall.N:p\n");
    workspace.write("treebank", treebank_of({"A/DET vast/ADJ hall/NOUN", "They/PRON help/VERB people/NOUN"}, 20));
    std::string levels;
    std::string list;
    for (const Instance& instance : sample_dataset().instances) {
      const std::string easy = instance.sentence.substr(0, instance.sentence.find(' '));
      levels += fmt::format("{}\t{}\tC1\n{}\t{}\tA1\n", instance.target, instance.sentence, easy, instance.sentence);
      list += fmt::format("{},C2\n{},A2\n", instance.target, easy);
    }
    workspace.write("levels.tsv", levels);
    workspace.write("list.csv", list);
    write_grid("");
  }

  void write_grid(const std::string& parameters) const {
    workspace.write("e.yaml", R"(
grid:
  dataset: {path: data.tsv, language: en}
  model: [./xlnet]
  context: injection
  filter: {other_lemmas: {dictionary: dictionary}}
  ranker:
    rcml:
      tagger: {treebank: treebank}
      encoder: ./bert
      meaning_model: ./roberta
      meaning_layer: 2
      cefr: {examples: levels.tsv, dictionary: dictionary, word_list: list.csv, frequencies: counts.txt}
      cefr_encoder: ./bert
      )" + parameters);
  }

  Finished train(const std::string& flags) const {
    return workspace.lexgrid(
        "train cefr --set examples=levels.tsv --set encoder=./bert --set dictionary=dictionary "
        "--set word_list=list.csv --set frequencies=counts.txt " +
        flags);
  }
};

TEST_F(Rcml, ASweepOfWeightsRunsNoModel) {
  write_grid("grammar: [true, false]");
  EXPECT_THAT(run().errors, AllOf(HasSubstr("training cefr"), HasSubstr("loading model ./roberta")));
  write_grid("simplicity: [0, 1, 5]\n      repetition: [0, 3]\n      max_level: [B1, c2]");
  EXPECT_THAT(run().errors, Not(testing::AnyOf(HasSubstr("loading"), HasSubstr("training"))));
  EXPECT_EQ(one("SELECT count(*) FROM runs WHERE status = 'finished'"), "14");
  EXPECT_THAT(workspace.lexgrid("explain " + one("SELECT run_id FROM runs") + " 1").output, HasSubstr("<eod>"));
}

TEST_F(Rcml, FetchesNothingForAFeatureWithoutWeight) {
  const std::string flags = "--set 'dataset={path: data.tsv, language: fr}' --set filter=none ";
  run(flags + "--set 'ranker={rcml: {grammar: false, simplicity: 0, meaning: 0}}'");
  run(flags + "--set ranker=model_order");
  const auto words = workspace.query("SELECT group_concat(word) FROM predictions GROUP BY run_id");
  EXPECT_EQ(words.at(0), words.at(1));
}

TEST_F(Rcml, ALanguageWithoutAClassifierIsReportedWithItsLine) {
  workspace.write("e.yaml", R"(grid:
  dataset: {path: data.tsv, language: fr}
  model: ./bert
  ranker: {rcml: {grammar: false, meaning: 0, cefr_encoder: ./bert}}
)");
  const Finished finished = workspace.lexgrid("run e.yaml");
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.errors, ContainsRegex("e.yaml:4: [^\n]*language 'fr', so it has no CEFR classifier"));
  EXPECT_THAT(finished.errors, Not(HasSubstr("loading")));
  EXPECT_THAT(workspace.lexgrid("run e.yaml --set ranker.rcml.max_level=D1").errors, HasSubstr("one of A1, A2"));
}

TEST_F(Rcml, NoModelRunsForACellThatCannotBeRanked) {
  const std::string japanese =
      "run e.yaml --dry-run --set filter=other_stems --set ranker=vote --set 'dataset={path: data.tsv, language: ja}'";
  EXPECT_THAT(workspace.lexgrid(japanese).output, HasSubstr("no stemmer for the language 'ja'"));
  workspace.write("levels.tsv", "cat\tA cat.\tA1\ndog\tA cat.\tB1\n");
  EXPECT_THAT(workspace.lexgrid("run e.yaml").errors,
              AllOf(HasSubstr("levels.tsv:2: 'dog' is missing"), Not(HasSubstr("loading model"))));
}

TEST_F(Rcml, XlnetIsRefusedAsAnEncoder) {
  EXPECT_THAT(
      workspace.lexgrid("run e.yaml --set 'ranker={rcml: {grammar: false, simplicity: 0, meaning_model: ./xlnet}}'")
          .errors,
      AllOf(HasSubstr("XLNet serves as a generator only"), Not(HasSubstr("loading"))));
}

TEST_F(Rcml, TrainsAClassifierFromAListInAnyLanguage) {
  const Finished finished =
      workspace.lexgrid("train cefr --language nl --set examples=levels.tsv --set encoder=./bert");
  EXPECT_THAT(finished.output, AllOf(HasSubstr("held-out accuracy"), Not(HasSubstr("frequency")))) << finished.errors;
  EXPECT_THAT(train("--language en --set held_out=0.5 --output first").output,
              AllOf(HasSubstr("by frequency alone"), HasSubstr("rank correlation with list.csv")));
  fs::remove_all(workspace / "cache");
  train("--language en --set held_out=0.5 --output again");
  EXPECT_EQ(contents_of(workspace / "first"), contents_of(workspace / "again"));
}

TEST_F(Rcml, HoldsOutAllTheFormsOfALemmaTogether) {
  workspace.write("dictionary", "halls,hall.N:p\nhalled,hall.V:K\n");
  std::string levels = contents_of(workspace / "levels.tsv");
  for (int copy = 0; copy < 100; ++copy) levels += "hall\thall\tB1\nhalls\thalls\tB1\nhalled\thalled\tB1\n";
  workspace.write("levels.tsv", levels);
  for (int seed = 1; seed <= 4; ++seed) {
    const std::string report = train(fmt::format("--language en --set held_out=0.5 --set seed={}", seed)).output;
    EXPECT_THAT(report, ContainsRegex("trained on +3?[0-9][0-9] examples")) << seed;
  }
}

TEST_F(Rcml, AnalyzeComparesTheLevelsOfTheFirstWords) {
  run("--set ranker=model_order");
  train("--language en --output cefr");
  workspace.lexgrid("train tagger --language en --set treebank=treebank --set encoder=./bert --output tagger");
  const Finished finished = workspace.lexgrid(
      "analyze --tagger tagger --encoder ./bert --cefr cefr --cefr-encoder ./bert " + one("SELECT run_id FROM runs"));
  const std::string same = one(
      "SELECT count(*) FROM predictions JOIN instances USING (instance) WHERE rank = 1 AND word = gold ->> '$[0][0]'");
  EXPECT_THAT(finished.output, AllOf(HasSubstr("Wrong form"), ContainsRegex("harder +[0-9.]+% +[0-9]+ +30\n"),
                                     ContainsRegex("the same word +[0-9.]+% +" + same + " +30\n")))
      << finished.errors;
}

}  // namespace
}  // namespace lexgrid::test
