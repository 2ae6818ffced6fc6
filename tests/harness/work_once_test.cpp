#include <fmt/format.h>

#include "core/text.h"
#include "harness/plan/planner.h"
#include "tests/harness/grid_fixture.h"

namespace lexgrid::test {
namespace {

class WorkOnce : public Grid {
 protected:
  static std::size_t lines_with(const Finished& finished, const std::string& start) {
    return static_cast<std::size_t>(std::ranges::count_if(
        split_list(finished.errors, '\n'), [&](const std::string& line) { return line.starts_with(start); }));
  }

  /// Writes a system that learns from two rows, whose gold is all of `words`.
  void write_learned(const std::string& axes, const std::string& parameters, const std::string& words) const {
    workspace.write("train.tsv", fmt::format("It is vast.\tvast\t{0}\nA vast hall.\tvast\t{0}\n", words));
    workspace.write("e.yaml",
                    fmt::format("grid:\n  dataset: {{path: data.tsv, language: en}}\n  {}\n  ranker: {{learned: "
                                "{{train_on: none, train_file: train.tsv, folds: 0, trees: 3, {}}}}}\n",
                                axes, parameters));
  }
};

TEST_F(WorkOnce, AModelLoadsOnceForPassesTrainingAndFeaturesAndNotAtAllWhenCached) {
  write_learned("model: [./bert, ./roberta]\n  context: [none, copy]\n  candidates: 1000",
                "features: generators+word_similarity, embedder: ./bert", "a\te\ti\tthe");
  const Finished first = run("--limit 2");
  EXPECT_EQ(lines_with(first, "loading model ./bert"), 1) << first.errors;
  EXPECT_EQ(lines_with(first, "loading model ./roberta"), 1);
  EXPECT_EQ(lines_with(first, "training"), 4);
  const Finished cached = run("--limit 2 --db other.db");
  EXPECT_EQ(lines_with(cached, "loading"), 0) << cached.errors;
  EXPECT_EQ(cached.output, first.output);
}

TEST_F(WorkOnce, AGeneratorsModelIsKeptForTheRankingOnlyWhereAFeatureAsksIt) {
  for (const auto& [feature, is_kept] : {std::pair{"share", false}, {"generators", true}, {"score", true}}) {
    workspace.write("e.yaml", fmt::format(R"(
grid:
  dataset: sample
  model: {{lexicon: {{model: ./bert, list: counts.txt}}}}
  ranker: {{weighted: {{weights: {{{}: 1}}}}}}
)",
                                          feature));
    Reporter reporter;
    const Plan plan = make_plan(load_experiment(workspace / "e.yaml"), {}, reporter);
    ASSERT_THAT(plan.problems, IsEmpty());
    EXPECT_EQ(weights_for_ranking(plan, plan.cells.at(0)).contains(plan.passes.at(0).weights.at(0)), is_kept)
        << feature;
  }
}

TEST_F(WorkOnce, VectorsAreReadOnceForAllPartsOfAPass) {
  std::string rows;
  for (int row = 0; row < 1100; ++row) rows += fmt::format("Barn {} was vast.\tvast\thuge\n", row);
  workspace.write("data.tsv", rows);
  workspace.write("words.vec", "vast 1 0\nhuge 1 0.1\nbig 0.5 1\n");
  EXPECT_EQ(lines_with(run("--set 'model={neighbours: {vectors: words.vec}}' --set ranker=model_order"), "loading"), 1);
}

TEST_F(WorkOnce, ATrainingThatFailsIsTriedAndReportedOnce) {
  workspace.write("rankings.txt", "Sentence 1 rankings: {big} {huge}\n");
  const std::string classifier = "classifier: {rankings: rankings.txt, ngrams: {corpus: counts.txt}}";
  for (const char* devices : {"cpu", "cpu,cpu"}) {
    const Finished finished = workspace.lexgrid(
        fmt::format("run e.yaml --device {1} --set model=./bert --set context=none --set "
                    "'ranker=[{{ranking: {{{0}, cut_at_target: [false, true]}}}}, {{vote_with_ties: {{{0}}}}}]'",
                    classifier, devices));
    EXPECT_EQ(lines_with(finished, "training pairwise_classifier"), 1) << finished.errors;
    EXPECT_EQ(lines_with(finished, "warning"), split_list(devices, ',').size());
    EXPECT_EQ(one("SELECT count(*) FROM runs WHERE error LIKE '%has 1 ranking of%'"), "3");
  }
}

TEST_F(WorkOnce, SimplifyUsesTheTreesOfARunWhateverTheSentence) {
  workspace.write("words.vec", "vast 1 0\nhuge 1 0.1\nbig 0.5 1\n");
  write_learned("model: {neighbours: {vectors: words.vec}}", "features: spelling, held_out: data.tsv", "big");
  run();
  for (const char* sentence : {"'The sea is vast.'", "'A vast hall.'"}) {
    const Finished finished = workspace.lexgrid(fmt::format("simplify {} vast --system e.yaml", sentence));
    EXPECT_THAT(split_list(finished.output, '\n'), testing::UnorderedElementsAre("big", "huge")) << finished.errors;
    EXPECT_EQ(lines_with(finished, "training"), 0);
  }
}

}  // namespace
}  // namespace lexgrid::test
