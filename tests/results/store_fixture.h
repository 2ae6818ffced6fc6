#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>

#include "core/cache/digest.h"
#include "results/store/run_reader.h"
#include "results/store/run_writer.h"
#include "tests/support/helpers.h"

// Made-up cells and runs, for the tests that call results/ directly.
namespace lexgrid::test {

inline Setting given_setting(const std::string& name, const SettingValue& value) {
  return {name, value, setting_text(value), false};
}

inline Setting default_setting(const std::string& name, const SettingValue& value) {
  return {name, value, setting_text(value), true};
}

inline ChainLink link_to(const std::string& component, std::vector<Setting> parameters = {}, std::string name = "") {
  return {std::make_shared<const ComponentSettings>(ComponentSettings{component, std::move(parameters)}),
          std::move(name)};
}

/// A cell of the experiment "e" on the dataset "data". Its key follows from its labels.
inline CellRecord cell_with(std::vector<ChainLink> rankers, const ChainLink& context = link_to("copy"),
                            const std::string& model = "owner/bert") {
  const CellSettings settings{
      SourceKind::masked_model,
      {{{link_to(model)}, {context}, {link_to("whole_words")}, std::move(rankers), {link_to("none")}}}};
  const Labels labels{"e", "data", model, print_label({&context, 1}), "whole_words", print_label(settings.on("ranker")),
                      20};
  const std::string key = KeyBuilder(model).add(labels.context).add(labels.ranker).finish();
  return {
      .key = key, .labels = labels, .configuration = R"({"generators": []})", .contents = key, .settings = settings};
}

/// The cell as a reader would give it.
inline StoredRun as_stored(const CellRecord& cell) {
  return {.id = run_id_of(cell.key),
          .key = cell.key,
          .labels = cell.labels,
          .settings = cell.settings,
          .data_name = cell.labels.dataset,
          .configuration = cell.configuration};
}

/// Each row with "|" between its cells, and "NULL" for those that are.
inline std::vector<std::string> rows_in(const Database& database, const std::string& sql) {
  std::vector<std::string> rows;
  database.read([&](SQLite::Database& connection) {
    for (SQLite::Statement statement(connection, sql); statement.executeStep();) {
      std::string& row = rows.emplace_back();
      for (int i = 0; i < statement.getColumnCount(); ++i) {
        const SQLite::Column cell = statement.getColumn(i);
        const std::string text = cell.isFloat() ? fmt::to_string(cell.getDouble()) : cell.getText("NULL");
        row += (i > 0 ? "|" : "") + text;
      }
    }
  });
  return rows;
}

/// A database, and a dataset of two instances whose gold words are "big" and "small".
class StoreFixture : public testing::Test {
 protected:
  /// A run that answers each instance with one word.
  FinishedRun answering(const std::string& first, const std::string& second) const {
    FinishedRun run{&dataset, dataset.digest()};
    run.result.predictions = {{first}, {second}};
    run.result.traces.assign(2, encode_trace({}, {}));
    for (std::size_t i = 0; i < 2; ++i) {
      run.result.judgements[no_oracle].push_back(
          judge(run.result.predictions[i], dataset.instances[i].target, dataset.gold[i]));
    }
    return run;
  }

  /// Each call is a new command.
  RunWriter writer_to(Database& target) { return {target, {.token = std::to_string(++commands)}, {}}; }

  void save(const CellRecord& cell) { writer_to(database).save(cell, answering("big", "red")); }

  TemporaryFolder folder;
  Database database{folder / "runs.db", Database::Mode::create};
  RunReader reader{database};
  Dataset dataset{{{"en", "It is vast.", "vast", Span{6, 10}}, {"en", "It is tiny.", "tiny", Span{6, 10}}},
                  {Gold({{"big", 2}}, "vast"), Gold({{"small", 1}}, "tiny")}};
  int commands = 0;
};

}  // namespace lexgrid::test
