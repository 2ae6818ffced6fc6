#include <fmt/format.h>

#include "core/text.h"
#include "tests/harness/grid_fixture.h"
#include "tests/support/workbench.h"

namespace lexgrid::test {
namespace {

/// The percentage on the line of `lexgrid train` that has this label.
double percentage(const std::string& output, const std::string& label) {
  return std::stod(output.substr(output.find(label) + label.size()));
}

class Training : public Grid {
 protected:
  void SetUp() override {
    Grid::SetUp();
    workspace.write("rankings.txt", rankings_by_length(1, 60));
  }

  Finished train(const std::string& flags, const std::string& wrapper = "") const {
    Finished finished = workspace.lexgrid(
        "train pairwise_classifier --language en --set rankings=rankings.txt "
        "--set 'ngrams={frequencies: counts.txt}' " +
            flags,
        wrapper);
    EXPECT_EQ(finished.status, 0) << finished.errors;
    return finished;
  }

  const std::string trained_ranker =
      "--set 'ranker={ranking: {classifier: {rankings: rankings.txt, ngrams: {frequencies: counts.txt}}}}' ";
};

TEST_F(Training, TheSameSeedGivesTheSameFileOnAnyThreads) {
  const std::string report = train("--output first --threads 1").output;
  EXPECT_GT(percentage(report, "cross-validated accuracy"), 95);
  EXPECT_GT(percentage(report, "held-out accuracy"), 95);
  train("--output again --threads 2", "LEXGRID_CACHE=empty");
  train("--output other --set seed=2");
  EXPECT_EQ(contents_of(workspace / "first"), contents_of(workspace / "again"));
  EXPECT_NE(contents_of(workspace / "first"), contents_of(workspace / "other"));
}

TEST_F(Training, TheHeldOutPartIsMeasuredAndNotLearnt) {
  workspace.write("reversed.txt",
                  fmt::format("{0}{0}{0}{0}{0}{0}{0}{0}{0}{0}", "Sentence 1 rankings: {lengthiest} {at}\n"));
  EXPECT_EQ(percentage(train("--set held_out=reversed.txt").output, "held-out accuracy"), 0);
}

TEST_F(Training, HoldsOutNoPairThatItTrainsOnWhateverTheOrder) {
  const std::string rankings = rankings_by_length(1, 60);
  workspace.write("rankings.txt", rankings + rankings + rankings);
  const std::string report = train("--set tune=false").output;
  const auto count_on = [&](const std::string& label) {
    return std::stoi(report.substr(report.find("% of ", report.find(label)) + 5));
  };
  EXPECT_EQ(count_on("that training lacks"), count_on("held-out accuracy"));
  EXPECT_THAT(workspace
                  .lexgrid("train pairwise_classifier --language en --set rankings=rankings.txt "
                           "--set held_out=rankings.txt --set 'ngrams={frequencies: counts.txt}'")
                  .errors,
              HasSubstr("the same file"));
}

TEST_F(Training, NeedsNoCacheThatCanBeWritten) {
  workspace.write("cache", "a file in the folder's place");
  EXPECT_THAT(run(trained_ranker).errors, HasSubstr("is trained for this command alone"));
  train("--output classifier");
  EXPECT_TRUE(fs::exists(workspace / "classifier"));
}

TEST_F(Training, IsACachedStageOfThePlan) {
  EXPECT_THAT(run(trained_ranker + "--dry-run").output, HasSubstr("to train: pairwise_classifier("));
  EXPECT_THAT(run(trained_ranker).errors,
              AllOf(HasSubstr("training pairwise_classifier"), HasSubstr("held-out accuracy")));
  EXPECT_THAT(run(trained_ranker + "--db other.db").errors, Not(HasSubstr("training")));
  EXPECT_THAT(train("").errors, Not(HasSubstr("training")));

  workspace.write("rankings.txt", rankings_by_length(2, 60));
  EXPECT_THAT(run(trained_ranker).errors,
              AllOf(HasSubstr("0 already stored"), HasSubstr("training pairwise_classifier")));
}

TEST_F(Training, AFileRanksAsItsRecipeDoes) {
  const auto words_from = [&](const std::string& flags) {
    fs::remove(workspace / "lexgrid.db");
    run(flags);
    return workspace.query(
        "SELECT word FROM predictions JOIN runs USING (run_id) ORDER BY model, context, instance, rank");
  };
  train("--output classifier");
  const auto from_recipe = words_from(trained_ranker);
  EXPECT_TRUE(words_from("--set ranker.ranking.classifier=classifier") == from_recipe);
  EXPECT_FALSE(words_from("--set ranker=vote") == from_recipe);
}

TEST_F(Training, AnUnusableResourceIsReportedBeforeAnyModelLoads) {
  train("--output classifier");
  std::string damaged = contents_of(workspace / "classifier");
  damaged[damaged.size() / 2] ^= 1;
  workspace.write("damaged", damaged);
  workspace.write("newer", "lexgrid trained model, format 2\n");
  workspace.write("cc.es.300.vec", "casa 1 0\n");
  workspace.write("cut.bin", "");
  workspace.copy_model(tiny_model("bart"), "bart");
  fs::resize_file(workspace / "bart/model.safetensors", 50'000);
  const std::vector<std::pair<std::string, std::string>> cases{
      {"ranker.ranking.classifier=./absent", "absent is missing"},
      {"ranker.ranking.classifier=damaged", "damaged is damaged"},
      {"ranker.ranking.classifier=newer", "comes from a newer lexgrid"},
      {"ranker.ranking.classifier=classifier --set 'dataset={path: data.tsv, language: es}'",
       "trained for the language 'en'"},
      {"ranker.ranking.classifier.rankings=counts.txt", "holds no rankings"},
      {"ranker=ranking --set 'dataset={path: data.tsv, language: fr}'", "for the language 'fr'"},
      {"context.query_expansion.vectors=cc.es.300.vec", "vectors of the language 'es'"},
      {"context.query_expansion.vectors=cut.bin", "cut.bin is cut off"},
      {"context.paraphrase.model=./bart", "model.safetensors is cut off"},
      {"context.paraphrase.model=./bert", "is a masked model, but this takes a model that rewrites a text"}};
  for (const auto& [setting, message] : cases) {
    const Finished finished = workspace.lexgrid("run e.yaml --set " + setting);
    EXPECT_EQ(finished.status, 1) << setting;
    EXPECT_THAT(finished.errors, AllOf(HasSubstr(message), Not(HasSubstr("loading")))) << setting;
    EXPECT_THAT(workspace.lexgrid("run e.yaml --dry-run --set " + setting).output, HasSubstr(message)) << setting;
  }
}

TEST_F(Training, NeverOverwritesItsInput) {
  const Finished finished =
      workspace.lexgrid("train char_ngrams --language en --set corpus=data.tsv --output data.tsv");
  EXPECT_THAT(finished.errors, HasSubstr("would overwrite"));
  EXPECT_EQ(contents_of(workspace / "data.tsv"), sample_text());
}

TEST(FullTraining, TaggersReachTheirTargetsOnTheTestTreebanks) {
  REQUIRE_PUBLIC_DATA();
  REQUIRE(!hub_model("FacebookAI/xlm-roberta-base").empty(), "xlm-roberta-base");
  for (const std::string language : {"en", "es", "pt"}) {
    const Finished finished = Workspace().lexgrid("train tagger --language " + language, keep_cache());
    ASSERT_EQ(finished.status, 0) << finished.errors;
    EXPECT_GE(percentage(finished.output, "held-out UPOS"), 94) << language;
    EXPECT_GE(percentage(finished.output, "verbs and adjectives"), 90) << language;
  }
}

}  // namespace
}  // namespace lexgrid::test
