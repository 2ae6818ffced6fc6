#include "results/selection/system.h"
#include "results/store/merge.h"
#include "tests/results/store_fixture.h"
#include "tests/support/fixtures.h"

namespace lexgrid::test {
namespace {

fs::path stored_database(const std::string& name) {
  return source_folder() / "tests/stored" / name;
}

std::vector<std::string> migrated_values(const Database& database, std::string_view field) {
  std::vector<std::string> values;
  for (const StoredRun& run : RunReader(database).runs()) values.push_back(label_of(run, Field::parse(field)));
  return values;
}

Setting unused_top() {
  return {"top", std::int64_t{0}, "0"};
}

class OldFormat : public testing::TestWithParam<int> {};

TEST_P(OldFormat, GivesEveryRunItsSettings) {
  const Database database(stored_database(fmt::format("runs-{}.db", GetParam())), Database::Mode::untouched);
  EXPECT_THAT(rows_in(database, "PRAGMA user_version"), ElementsAre("6"));
  const std::vector<StoredRun> runs = RunReader(database).runs();
  ASSERT_EQ(runs.size(), 2);
  EXPECT_EQ(runs[0].settings.source, SourceKind::lists);
  EXPECT_THAT(runs[0].settings.on("model"), ElementsAre(link_to("lists.tsv")));
  EXPECT_THAT(runs[0].settings.on("ranker"), ElementsAre(link_to("model_order", {unused_top()})));
  EXPECT_THAT(runs[1].settings.on("ranker"),
              ElementsAre(link_to("frequency", {given_setting("list", "counts.txt"), unused_top()})));
  EXPECT_EQ(print_label(runs[1].settings.on("filter")), runs[1].labels.filter);
  EXPECT_EQ(RunReader(database).input_digests(runs[1]).at("resource counts.txt").substr(0, 8), "5211a0de");
  EXPECT_THAT(rows_in(database, "SELECT latest FROM runs"), ElementsAre("1", "1"));
  EXPECT_THAT(rows_in(database, "SELECT * FROM features"), IsEmpty());
}

TEST_P(OldFormat, MergesIntoTheCurrentOne) {
  Database database;
  EXPECT_EQ(merge_into(database, stored_database(fmt::format("runs-{}.db", GetParam()))).added, 2);
  EXPECT_THAT(migrated_values(database, "ranker.list"), ElementsAre("", "counts.txt"));
}

INSTANTIATE_TEST_SUITE_P(Migration, OldFormat, testing::Values(1, 2, 3, 4));

// Its cells: a program; a pool of lists and that program; a pool of two seeds of lsbert; a model with the context
// `none` and with a template; and lists with `frequency` and with two seeds of a trained classifier.
class OldSources : public testing::Test {
 protected:
  Database database{stored_database("sources-3.db"), Database::Mode::untouched};
};

TEST_F(OldSources, LabelsPrintAsTheyWereStored) {
  for (const char* axis : {"model", "context", "filter", "ranker", "post_filter"})
    EXPECT_EQ(migrated_values(database, axis),
              rows_in(database, fmt::format("SELECT {} FROM cells ORDER BY place", axis)));
}

TEST_F(OldSources, ParametersBecomeFields) {
  EXPECT_THAT(migrated_values(database, "model.script"), ElementsAre("gen.sh", "gen.sh", "", "", "", "", "", ""));
  EXPECT_THAT(migrated_values(database, "context.seed"), ElementsAre("", "", "1 2", "", "", "", "", ""));
  EXPECT_EQ(migrated_values(database, "context.text").at(4), "{before}{target}, or,a=(1 {mask}{after}");
  EXPECT_EQ(migrated_values(database, "ranker.list").at(5), "en.txt");
  EXPECT_THAT(migrated_values(database, "ranker.classifier.seed"), ElementsAre("", "", "", "", "", "", "1", "2"));

  const std::vector<StoredRun> runs = RunReader(database).runs();
  EXPECT_EQ(label_of(runs.at(4), {"context"}, Fields{{"context", "text"}}), "template");
  EXPECT_THAT(runs.at(5).settings.on("filter"),
              ElementsAre(link_to("whole_words"), link_to("first", {given_setting("count", 5)})));
  EXPECT_TRUE(differ_in_seeds_alone(std::vector{&runs.at(6), &runs.at(7)}));
}

TEST_F(OldSources, OnlyAGeneratorsContextIsRelabelledAndItsRunStaysTheLatest) {
  EXPECT_THAT(
      rows_in(database, "SELECT model, context, latest FROM runs WHERE context IN ('none', 'generator') ORDER BY 1"),
      ElementsAre("./absent|none|1", "program(script=gen.sh,interpreter=sh)|generator|1"));
  EXPECT_THAT(rows_in(database, "SELECT count(*) FROM grid_points"), ElementsAre("8"));
  EXPECT_THAT(rows_in(database, "SELECT name FROM current_inputs WHERE name GLOB 'program*'"),
              ElementsAre("program(script=gen.sh,interpreter=sh) with generator ()"));
}

TEST(OldLearnedRanker, IsKnownToHaveNoRecordOfItsTrainingRows) {
  const TemporaryFolder folder;
  fs::copy_file(stored_database("runs-2.db"), folder / "runs.db");
  SQLite::Database(folder / "runs.db", SQLite::OPEN_READWRITE).exec(R"(
    UPDATE cells SET configuration = json_set(configuration, '$.ranker.parameters."learned trees".input', 'trained x')
    WHERE ranker = 'model_order')");
  const Database database(folder / "runs.db", Database::Mode::existing);
  const std::vector<StoredRun> runs = RunReader(database).runs();
  EXPECT_EQ(runs.at(0).training_rows(), "");
  EXPECT_THAT(runs.at(0).settings.on("ranker"), ElementsAre(link_to("model_order", {unused_top()})));
  EXPECT_EQ(runs.at(1).training_rows(), std::nullopt);
}

TEST(OldBundle, ItsTablesFindAGeneratorsParametersUnderModel) {
  const TemporaryFolder folder;
  fs::copy_file(stored_database("sources-3.db"), folder / "bundle.db");
  SQLite::Database(folder / "bundle.db", SQLite::OPEN_READWRITE)
      .exec(R"(INSERT INTO bundle VALUES ('{"rows": "context.script,context.text,context.scripts"}'))");
  const Database bundle(folder / "bundle.db", Database::Mode::existing);
  EXPECT_EQ(RunReader(bundle).bundled_definitions(), R"({"rows": "model.script,context.text,context.scripts"})");
}

}  // namespace
}  // namespace lexgrid::test
