#include <limits>

#include "results/store/bundle.h"
#include "results/store/merge.h"
#include "results/store/run_editor.h"
#include "tests/results/store_fixture.h"

namespace lexgrid::test {
namespace {

class RunStore : public StoreFixture {
 protected:
  static CellRecord weighted(std::int64_t weight, const std::string& name = "") {
    return cell_with({link_to("weighted", {given_setting("weights.length", weight)}, name)});
  }

  /// Each word has its length, and a second column that is missing for "red".
  FinishedRun scoring(const std::vector<std::vector<std::string>>& words, const std::string& column = "length") const {
    FinishedRun run = answering("big", "red");
    run.result.scored_words = words;
    FeatureValues& feature = run.result.features.emplace_back(FeatureValues{"spelling", {column, "share"}});
    for (const std::vector<std::string>& list : words) {
      std::vector<double>& values = feature.values.emplace_back();
      for (const std::string& word : list)
        values.insert(values.end(), {static_cast<double>(word.size()), word == "red" ? NAN : 0.25});
    }
    return run;
  }

  static std::vector<std::string> features_in(const Database& source, const CellRecord& cell) {
    return rows_in(
        source, fmt::format("SELECT instance, word, feature, value FROM features WHERE run_id = '{}' ORDER BY 1, 2, 3",
                            run_id_of(cell.key)));
  }

  static std::string count_in(const Database& source, const std::string& table) {
    return rows_in(source, "SELECT count(*) FROM " + table).at(0);
  }
};

TEST_F(RunStore, ReadsBackWhatWasWritten) {
  CellRecord cell = cell_with(
      {link_to("vote"), link_to("mixed",
                                {given_setting("flag", true), default_setting("count", 3), given_setting("share", 2.0),
                                 given_setting("text", "007"), Setting{"list", "words-en", "words-{language}"}},
                                "O'Neil's")});
  cell.name = "first";
  cell.tags = {"kept"};
  cell.input_digests = {{"model owner/bert", "abc"}};
  const Generation pass{"pass", "cpu", "backend", 2, 1.5, {{"It is [MASK].", {}, false, {{"big"}}, 1}, {}}};
  FinishedRun run = answering("big", "red");
  run.generations = {&pass};
  writer_to(database).save(cell, run);

  const StoredRun read = reader.run(cell.key);
  EXPECT_EQ(read.origin, Origin::grid);
  EXPECT_EQ(read.labels, cell.labels);
  EXPECT_EQ(read.labels.ranker, "vote+mixed(flag=true,share=2,text=007)");
  EXPECT_EQ(read.settings, cell.settings);
  EXPECT_EQ(read.name, "first");
  EXPECT_THAT(read.tags, ElementsAre("kept"));
  EXPECT_EQ(reader.input_digests(read), cell.input_digests);
  EXPECT_EQ(reader.dataset(read).digest(), dataset.digest());
  EXPECT_EQ(reader.predictions(read), run.result.predictions);
  EXPECT_EQ(reader.generations(read).at(0).proposals, pass.proposals);
  EXPECT_THAT(reader.scores(read, no_oracle, parse_metrics("ACC@1,Recall@77")), ElementsAre(0.5, 0.5));
}

TEST_F(RunStore, AFailedCellHasItsSettingsToo) {
  writer_to(database).save(std::vector<CellOutcome>{{weighted(1), {}, "no model"}});
  const StoredRun read = reader.runs().at(0);
  EXPECT_EQ(read.error, "no model");
  EXPECT_EQ(read.settings, weighted(1).settings);
}

TEST_F(RunStore, CellsShareTheirComponents) {
  for (const std::int64_t weight : {1, 2}) {
    for (const char* model : {"a", "b", "c"})
      save(cell_with(weighted(weight).settings.on("ranker"), link_to("copy"), model));
  }
  EXPECT_EQ(count_in(database, "component_settings"), "2");
  const std::vector<StoredRun> runs = reader.runs();
  EXPECT_EQ(runs.at(0).settings.on("ranker").at(0).settings, runs.at(1).settings.on("ranker").at(0).settings);
}

TEST_F(RunStore, TheLastCommandNamesAComponent) {
  RunWriter earlier = writer_to(database);
  save(weighted(1, "Old"));
  writer_to(database).reuse(std::vector{weighted(1, "New")});
  earlier.save(weighted(1, "Oldest"), answering("big", "red"));
  const std::vector<StoredRun> runs = reader.runs();
  ASSERT_EQ(runs.size(), 1);
  EXPECT_EQ(runs[0].settings.on("ranker").at(0).name, "New");
}

TEST_F(RunStore, AnInputWithAnotherDigestSupersedesItsRuns) {
  for (const std::int64_t weight : {1, 2}) {
    CellRecord cell = weighted(weight);
    cell.input_digests["model owner/bert"] = std::to_string(weight);
    save(cell);
  }
  EXPECT_THAT(rows_in(database, "SELECT latest FROM runs ORDER BY ranker"), ElementsAre("0", "1"));
}

TEST_F(RunStore, TheViewHasEachRunsOwnWordsAndColumns) {
  writer_to(database).save(weighted(1), scoring({{"red", "large"}, {}}));
  writer_to(database).save(weighted(2), scoring({{"large"}, {"12", "it's \"é\""}}, "size"));
  save(weighted(3));
  EXPECT_THAT(features_in(database, weighted(1)),
              ElementsAre("1|large|length|5", "1|large|share|0.25", "1|red|length|3", "1|red|share|NULL"));
  EXPECT_THAT(features_in(database, weighted(2)),
              ElementsAre("1|large|share|0.25", "1|large|size|5", "2|12|share|0.25", "2|12|size|2",
                          "2|it's \"é\"|share|0.25", "2|it's \"é\"|size|9"));
  EXPECT_THAT(features_in(database, weighted(3)), IsEmpty());
  EXPECT_EQ(count_in(database, "feature_values"), "4");
}

TEST_F(RunStore, FeaturesKeepEveryDigitAndInfinity) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  FinishedRun run = answering("big", "red");
  run.result.scored_words = {{"a", "b", "c"}, {}};
  run.result.features = {{"odd", {"x"}, {{0.1 + 0.2, -infinity, -1e-300}, {}}}};
  writer_to(database).save(weighted(1), run);
  EXPECT_THAT(features_in(database, weighted(1)),
              ElementsAre("1|a|x|0.30000000000000004", "1|b|x|-inf", "1|c|x|-1e-300"));

  run.result.features = {{"short", {"x"}, {{1}, {}}}};
  EXPECT_THAT(error_of([&] { writer_to(database).save(weighted(2), run); }), HasSubstr("do not fit the words"));
  EXPECT_EQ(reader.runs().size(), 1);
}

TEST_F(RunStore, ASweepStoresItsWordsAndValuesOnce) {
  writer_to(database).save(weighted(1), scoring({{"red", "large"}, {"small"}}));
  writer_to(database).save(weighted(2), scoring({{"large", "red"}, {"small"}}));
  EXPECT_EQ(count_in(database, "features"), "12");
  EXPECT_EQ(count_in(database, "feature_values"), "3");
  EXPECT_EQ(count_in(database, "word_list_rows"), "2");
}

TEST_F(RunStore, AMergeBringsSettingsNamesAndFeaturesOnce) {
  writer_to(database).save(weighted(1, "Old"), scoring({{"large"}, {}}));
  Database shard(folder / "shard.db", Database::Mode::create);
  // In this order, the shard numbers its components and lists otherwise than the database does.
  writer_to(shard).save(weighted(2), scoring({{"large"}, {"red"}}));
  writer_to(shard).save(weighted(1, "New"), scoring({{"large"}, {}}));

  EXPECT_EQ(merge_into(database, shard.path()).added, 1);
  EXPECT_EQ(reader.run(weighted(1).key).settings, weighted(1, "New").settings);
  EXPECT_EQ(reader.run(weighted(2).key).settings, weighted(2).settings);
  EXPECT_THAT(features_in(database, weighted(1)), ElementsAre("1|large|length|5", "1|large|share|0.25"));
  EXPECT_THAT(features_in(database, weighted(2)),
              ElementsAre("1|large|length|5", "1|large|share|0.25", "2|red|length|3", "2|red|share|NULL"));

  writer_to(database).reuse(std::vector{weighted(1, "Newest")});
  EXPECT_EQ(merge_into(database, shard.path()).added, 0);
  EXPECT_EQ(reader.run(weighted(1).key).settings, weighted(1, "Newest").settings);
  EXPECT_EQ(count_in(database, "feature_values"), "2");
  EXPECT_EQ(count_in(database, "word_lists"), "2");
  EXPECT_THAT(rows_in(database, "PRAGMA foreign_key_check"), IsEmpty());
}

TEST_F(RunStore, DeletingLeavesWhatOtherRunsHave) {
  writer_to(database).save(weighted(1), scoring({{"large", "red"}, {}}));
  writer_to(database).save(weighted(2), scoring({{"large"}, {}}));
  const std::vector<StoredRun> runs = reader.runs();
  delete_runs(database, std::vector{&runs.at(0)});
  EXPECT_THAT(features_in(database, weighted(2)), ElementsAre("1|large|length|5", "1|large|share|0.25"));
  EXPECT_EQ(count_in(database, "feature_values"), "1");
  EXPECT_EQ(reader.runs().at(0).settings, weighted(2).settings);

  delete_runs(database, std::vector{&runs.at(1)});
  for (const char* table : {"components", "component_settings", "cell_components", "word_lists", "word_list_rows",
                            "feature_keys", "feature_values", "result_features"})
    EXPECT_EQ(count_in(database, table), "0") << table;
}

TEST_F(RunStore, ABundleHasItsOwnRunsFeaturesAndNoFolders) {
  CellRecord cell = cell_with({link_to("frequency", {given_setting("list", "/home/me/counts.txt")}, "Mine")});
  cell.configuration = R"({"generators": [], "list": {"input": "resource counts", "path": "/home/me/counts.txt"}})";
  writer_to(database).save(weighted(1), scoring({{"secret", "large"}, {}}));
  writer_to(database).save(cell, scoring({{"large"}, {}}));
  write_bundle(reader, std::vector{reader.run(cell.key)}, "{}", folder / "bundle.db");

  const Database bundle(folder / "bundle.db", Database::Mode::existing);
  EXPECT_THAT(RunReader(bundle).runs().at(0).settings.on("ranker"),
              ElementsAre(link_to("frequency", {given_setting("list", ".../counts.txt")}, "Mine")));
  EXPECT_THAT(features_in(bundle, cell), ElementsAre("1|large|length|5", "1|large|share|0.25"));
  EXPECT_THAT(contents_of(bundle.path()), AllOf(Not(HasSubstr("/home/me")), Not(HasSubstr("secret"))));
}

}  // namespace
}  // namespace lexgrid::test
