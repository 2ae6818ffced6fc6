#include <nlohmann/json.hpp>

#include "datasets/catalogue.h"
#include "datasets/published.h"
#include "results/selection/mlsp_leaderboard.h"
#include "results/tables/score_table.h"
#include "tests/support/mlsp_files.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

/// The organisers' notebook or, where the public data has only its leaderboard, a notebook that has printed that.
fs::path mlsp_notebook(const TemporaryFolder& folder) {
  if (fs::exists(public_entry("mlsp2024-official"))) return public_entry("mlsp2024-official");
  const std::string table = contents_of(public_data() / "mlsp2024/ls_leaderboard.tsv");
  const nlohmann::json output{
      {"text", {"MLSP_Participants/A/b.tsv\t could not parse\n", table.substr(table.find('\n') + 1)}}};
  nlohmann::json notebook;
  notebook["cells"][0]["source"] = "import glob";
  notebook["cells"][1]["outputs"][0] = output;
  return folder.write("results.ipynb", notebook.dump());
}

/// Runs named "ours" on invented gold for the ten test sets. The first 228 rows of each are right.
class MlspLeaderboard : public testing::Test {
 protected:
  void SetUp() override { REQUIRE_PUBLIC_DATA(); }

  void import(const std::string& language) const {
    workspace.write(language + ".tsv", invented_mlsp_gold(language));
    workspace.write("words.tsv",
                    mlsp_test_rows(language, [](std::size_t row) { return row < 228 ? "zzsecret" : "red"; }));
    workspace.printed(fmt::format("import words.tsv --dataset {0}.tsv --language {0} --name ours", language));
  }

  /// By each row's name, its last score and rank. The notes are under the empty name.
  std::map<std::string, std::string> table(DataMean mean) const {
    const Database database(workspace / "lexgrid.db", Database::Mode::existing);
    const RunReader reader(database);
    const std::vector<StoredRun> runs = reader.runs();
    TableSpec spec{.metrics = parse_metrics("Accuracy@1@top1"), .rows = {{"name"}}, .columns = {{"language"}}};
    spec.ranks = spec.quotes = true;
    spec.mean = mean;
    const Leaderboards boards = read_mlsp_leaderboards(mlsp_notebook(workspace), runs_on_mlsp_test_sets(reader, runs));
    const Sheet sheet = score_tables(reader, runs, spec, boards).at(0);
    std::map<std::string, std::string> rows{{"", sheet.columns.back().group + ": " + to_text({&sheet, 1})}};
    for (const SheetRow& row : sheet.rows)
      rows[row.entries.front().text] = row.entries.end()[-2].text + '|' + row.entries.back().text;
    return rows;
  }

  Workspace workspace;
};

TEST_F(MlspLeaderboard, RanksByTheTasksOwnMetricWithoutTheDummies) {
  import("en");
  auto rows = table(DataMean::none);
  EXPECT_EQ(rows["TMU-HIT 1"], "0.5245|1");
  EXPECT_EQ(rows["GMU A2"], "0.1929|19");
  EXPECT_EQ(rows["Baseline"], "0.3877|13");
  EXPECT_EQ(rows["ours"], "0.4000|13");
  EXPECT_FALSE(rows.contains("dummy2 1"));
  EXPECT_THAT(rows[""], AllOf(HasSubstr("Quoted from the MLSP 2024 leaderboard"),
                              HasSubstr("Rank is by Accuracy@1@top1"), HasSubstr("before its test sets were cleaned")));
}

TEST_F(MlspLeaderboard, AllPoolsEveryRowAndQuotesTheOrganisersOwnFigures) {
  for (const std::string& language : mlsp_languages()) import(language);
  auto rows = table(DataMean::pooled);
  EXPECT_THAT(rows[""], testing::StartsWith("All: "));
  // Ours is 2,280 of 5,624. The winner's score is that of the task's report; pooling its ten rows would give 0.3768.
  EXPECT_EQ(rows["ours"], "0.4054|1");
  EXPECT_EQ(rows["TMU-HIT A1"], "0.3772|1");
  EXPECT_EQ(rows["GMU A2"], "0.1331|7");
  EXPECT_EQ(rows["Archaeology A"], "0.0538|8");
  EXPECT_EQ(rows["GMU 2"], "|");
  rows = table(DataMean::macro);
  EXPECT_EQ(rows["ours"], "0.4079|");
  EXPECT_FALSE(rows.contains("Archaeology A"));
}

// The public data lacks the notebook, so this needs a download.
using FullMlspLeaderboard = MlspLeaderboard;

TEST_F(FullMlspLeaderboard, OfThePinnedNotebookIsThePublicDatasCopy) {
  const auto notebook = find_locally(find_in_catalogue("mlsp2024-official").value_or(CatalogueEntry{}));
  if (!notebook) GTEST_SKIP() << "needs the notebook, from 'lexgrid fetch mlsp2024-official'";
  std::vector<StoredRun> runs;
  for (const std::string& language : mlsp_languages())
    runs.push_back({.language = language, .dataset_digest = language});
  const auto scores_in = [&](const fs::path& file) {
    std::vector<const StoredRun*> pointers(runs.size());
    std::ranges::transform(runs, pointers.begin(), [](const StoredRun& run) { return &run; });
    std::map<std::string, std::map<std::string, double>> scores;
    for (const auto& [language, board] : read_mlsp_leaderboards(file, pointers)) {
      for (const StoredRun& entry : board.entries) scores[language + entry.name] = entry.quoted_scores;
    }
    return scores;
  };
  EXPECT_EQ(scores_in(*notebook), scores_in(mlsp_notebook(workspace)));
  EXPECT_EQ(scores_in(*notebook).size(), 153);
}

TEST(MlspTrialSets, PoolAsTheOrganisersCombinedFileScores) {
  REQUIRE_PUBLIC_DATA();
  const Workspace workspace;
  std::string all;
  for (const std::string& language : mlsp_languages()) {
    const std::string name = fmt::format("mlsp2024-{}-trial", language);
    const Dataset dataset = public_dataset(name);
    std::string rows;
    for (std::size_t i = 0; i < dataset.gold.size(); ++i) {
      const auto& words = dataset.gold[i].words();
      rows += fmt::format("{}\t{}\t{}\n", dataset.instances[i].sentence, dataset.instances[i].target,
                          words.empty() ? "none" : words[i % 3 % words.size()].word);
    }
    workspace.write("words.tsv", rows);
    workspace.printed("import words.tsv --name ours --dataset " + name);
    all += rows;
  }
  workspace.write("all.tsv", all);
  const std::string report =
      workspace.printed("evaluate --predictions_file all.tsv --metrics Accuracy@1@top1 --gold_file " +
                        shell_word(public_data() / "mlsp2024/multilex_trial_all_combined.tsv"));
  const auto table =
      nlohmann::json::parse(workspace.printed("table --mean pooled --metrics Accuracy@1@top1 --format json"));
  const double pooled = std::stod(table["tables"][0]["rows"][0]["cells"].back().value("text", ""));
  EXPECT_EQ(pooled, std::stod(report.substr(report.rfind('=') + 1)));
  EXPECT_GT(pooled, 0.2);
}

/// Lists of two words in any language, and English training data in which the commoner word is the gold.
class MlspLanguages : public testing::Test {
 protected:
  void SetUp() override {
    REQUIRE_PUBLIC_DATA();
    std::string gold;
    std::string lists;
    for (std::size_t row = 0; row < 30; ++row) {
      gold += fmt::format("Hall {} is vast.\tvast\tbig\n", row);
      lists += fmt::format("Hall {} is vast.\tvast\t{}\n", row, row % 2 == 0 ? "big\tcavernous" : "cavernous\tbig");
    }
    workspace.write("train.tsv", gold);
    workspace.write("lists.tsv", lists + "Aa bb cc.\tbb\tdd\tee\n");
    workspace.write("test.tsv", "Aa bb cc.\tbb\tdd\n");
  }

  Finished run(const std::string& language, const std::string& ranker) const {
    workspace.write("e.yaml", fmt::format(R"(
grid: {{model: {{lists: lists.tsv}}}}
paired:
  - {{dataset: {{path: train.tsv, language: en, name: train}}}}
  - {{dataset: {{path: test.tsv, language: {}}}, ranker: {}}}
)",
                                          language, ranker));
    return workspace.lexgrid("run e.yaml");
  }

  Workspace workspace;
};

TEST_F(MlspLanguages, LearnedDoesWithoutWhatALanguageLacksAndSaysSo) {
  const std::string learned =
      "{learned: {train_on: train, features: frequency+spelling+form+thesaurus, trees: 5, folds: 0}}";
  Finished finished = run("si", learned);
  EXPECT_EQ(finished.status, 0) << finished.errors;
  EXPECT_THAT(finished.errors,
              AllOf(HasSubstr("There is no wordfreq-si, so learned does without the feature frequency."),
                    HasSubstr("no dela-si"), HasSubstr("no thesaurus-si")));
  EXPECT_THAT(workspace.printed("table"), HasSubstr("does without the feature frequency"));
  EXPECT_THAT(workspace.query("SELECT DISTINCT substr(feature, 1, 8) FROM features"), ElementsAre("spelling"));

  finished = run("ca", learned);
  EXPECT_EQ(finished.status, 0) << finished.errors;
  EXPECT_THAT(finished.errors, AllOf(HasSubstr("There is no dela-ca, so learned does without the feature form."),
                                     Not(HasSubstr("feature thesaurus"))));
  finished = run("it", learned);
  EXPECT_EQ(finished.status, 0) << finished.errors;
  EXPECT_THAT(finished.errors, Not(HasSubstr("does without")));
}

TEST_F(MlspLanguages, OtherComponentsNameWhatToSupply) {
  EXPECT_THAT(
      run("si", "frequency").errors,
      HasSubstr(
          "there is no wordfreq-si for the language 'si'; name a file with the parameter 'list' (A frequency list"));
  EXPECT_THAT(run("de", "{weighted: {weights: {thesaurus: 1}}}").errors,
              HasSubstr("or the catalogue's libreoffice-de or omw-de"));
  EXPECT_THAT(run("si", "{learned: {train_on: train, features: frequency+spelling, list: 'my-{language}.txt'}}").errors,
              HasSubstr("there is no my-si.txt"));
  EXPECT_THAT(run("si", "{learned: {train_on: train, features: frequency}}").errors,
              HasSubstr("It has no other features"));
}

TEST(MlspModelOutputs, AreKnownByNameAndAreNeverGold) {
  REQUIRE_PUBLIC_DATA();
  const Workspace workspace;
  EXPECT_THAT(workspace.printed("import tsar2022-en-gpt4o"), AllOf(HasSubstr("gpt4o"), HasSubstr("0.9195")));
  EXPECT_THAT(workspace.printed("import tsar2022-pt-unihd"), AllOf(HasSubstr("unihd"), HasSubstr("0.7700")));
  EXPECT_THAT(workspace.printed("evaluate --predictions_file tsar2022-es-gemma2-2b"), HasSubstr("0.4918"));
  workspace.write("e.yaml", "grid: {dataset: tsar2022-pt-test, model: {lists: tsar2022-pt-gpt4o}}");
  EXPECT_THAT(workspace.printed("run e.yaml"), HasSubstr("0.8850"));
  EXPECT_THAT(workspace.lexgrid("run e.yaml --set dataset=tsar2022-pt-gpt4o").errors, HasSubstr("unknown dataset"));
  EXPECT_NE(workspace.lexgrid("evaluate --gold_file tsar2022-en-gpt4o --predictions_file tsar2022-en-gpt4o").status, 0);
}

}  // namespace
}  // namespace lexgrid::test
