#include "results/store/bundle.h"

#include <algorithm>
#include <random>
#include <set>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "results/store/encoding.h"
#include "results/store/feature_rows.h"
#include "results/store/request.h"
#include "results/store/short_paths.h"
#include "results/store/sql.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

void erase_paths(Json& value) {
  if (value.contains("input")) value.erase("path");
  if (!value.is_structured()) return;
  for (Json& part : value) erase_paths(part);
}

CellSettings with_short_paths(CellSettings settings, const ShortPaths& shorten) {
  for (std::vector<ChainLink>& chain : settings.chains) {
    for (ChainLink& link : chain) {
      ComponentSettings shortened{shorten(link.settings->component), link.settings->parameters};
      for (Setting& setting : shortened.parameters) {
        setting.text = shorten(setting.text);
        if (auto* text = std::get_if<std::string>(&setting.value)) *text = shorten(*text);
      }
      link.settings = std::make_shared<const ComponentSettings>(std::move(shortened));
    }
  }
  return settings;
}

/// The run stands under the labels that it has here, which are those of its file as it is now.
void copy_cell(SQLite::Database& connection, const StoredRun& run, const ShortPaths& shorten) {
  Json configuration = Json::parse(run.configuration);
  erase_paths(configuration);
  const auto invocation =
      Query(connection, "SELECT invocation FROM source.cells WHERE id = ?").with(run.cell).first_number();
  CellRecord record{.labels = run.labels,
                    .place = run.place,
                    .configuration = shorten(configuration.dump()),
                    .contents = run.contents,
                    .settings = with_short_paths(run.settings, shorten)};
  for (const auto label : {&Labels::dataset, &Labels::model, &Labels::context, &Labels::filter, &Labels::ranker,
                           &Labels::post_filter, &Labels::stand_ins})
    record.labels.*label = shorten(run.labels.*label);
  const std::int64_t cell = store_cell_row(connection, record, run.result, invocation.value_or(0));
  if (run.latest && run.changed_input.empty()) {
    Query(connection,
          "UPDATE main.grid_points SET contents = ?1 WHERE (experiment, point) = (SELECT experiment, point FROM "
          "main.cells WHERE id = ?2)")
        .run(run.contents, cell);
    return;
  }
  // The names of inputs hold paths, so the bundle keeps only the fact that the run is superseded.
  Query(connection, "INSERT OR IGNORE INTO main.cell_inputs VALUES (?, 'state', 'superseded')").run(cell);
  Query(connection, "INSERT OR IGNORE INTO main.current_inputs VALUES (?, 'state', 'latest', 0)")
      .run(run.labels.experiment);
}

/// Messages and the names of filters may hold paths too.
void shorten_texts(SQLite::Database& connection, const ShortPaths& shorten) {
  define_function(connection, "shortened", shorten);
  connection.exec(R"(
    PRAGMA main.secure_delete = ON;
    UPDATE main.results SET error = shortened(error) WHERE error LIKE '%/%';
    UPDATE main.result_attempts SET error = shortened(error) WHERE error LIKE '%/%';
    UPDATE main.result_rows SET trace = shortened(trace) WHERE trace LIKE '%/%';
    UPDATE main.filtering_rows SET filters = shortened(filters) WHERE filters LIKE '%/%')");
}

void copy_runs(SQLite::Database& connection, std::span<const StoredRun> runs, const ShortPaths& shorten) {
  // The latest come last, since they say what each point holds.
  for (const bool latest : {false, true}) {
    for (const StoredRun& run : runs) {
      if (run.latest == latest) copy_cell(connection, run, shorten);
    }
  }
  const auto copy = [&](std::string_view table, std::string_view where) {
    connection.exec(fmt::format("INSERT INTO main.{0} SELECT * FROM source.{0} WHERE {1}", table, where));
  };
  copy("results", "id IN (SELECT result FROM main.cells)");
  for (const char* table : result_tables) copy(table, "result IN (SELECT id FROM main.results)");
  Query tag(connection, "INSERT OR IGNORE INTO main.result_tags VALUES (?, ?)");
  for (const StoredRun& run : runs) {
    for (const std::string& own : run.tags) tag.run(run.result, own);
  }
  copy("datasets",
       "id IN (SELECT dataset FROM main.results) OR key IN (SELECT configuration ->> '$.training_rows' FROM "
       "main.cells)");
  copy("dataset_rows", "dataset IN (SELECT id FROM main.datasets)");
  copy("filterings", "id IN (SELECT filtering FROM main.results)");
  copy("filtering_rows", "filtering IN (SELECT id FROM main.filterings)");
  copy("passes", "id IN (SELECT pass FROM main.result_passes)");
  copy("pass_rows", "pass IN (SELECT id FROM main.passes)");
  copy("word_lists", "id IN (SELECT list FROM main.result_features)");
  copy("word_list_rows", "list IN (SELECT id FROM main.word_lists)");
  copy("feature_keys", "id IN (SELECT feature FROM main.result_features)");
  copy("feature_values", fmt::format("(feature, instance, word) IN ({})", used_feature_values));
  connection.exec(
      R"(INSERT INTO main.invocations SELECT id, started_at, '', '', version, git_state, token, ''
    FROM source.invocations
    WHERE id IN (SELECT invocation FROM main.cells UNION SELECT invocation FROM main.result_attempts))");
}

std::size_t check_means(const RunReader& reader, const StoredRun& run) {
  std::size_t count = 0;
  for (const auto& [oracle, means] : reader.stored_means(run)) {
    const std::vector<Judgement> judgements = reader.judgements(run, oracle);
    for (const auto& [metric, stored] : means) {
      const double own = mean_score(parse_metric(metric), judgements);
      if (own != stored) throw Error("run {} has {} stored as {}, but scores {}", run.id, metric, stored, own);
      ++count;
    }
  }
  return count;
}

void check_judgements(const RunReader& reader, const StoredRun& run, const Dataset& dataset) {
  const auto predictions = reader.predictions(run);
  const std::vector<Judgement> stored = reader.judgements(run, no_oracle);
  if (predictions.size() != dataset.instances.size() || stored.size() != dataset.gold.size()) {
    throw Error("run {} lacks some of its instances", run.id);
  }
  for (std::size_t i = 0; i < stored.size(); ++i) {
    const Judgement own = judge(predictions[i], dataset.instances[i].target, dataset.gold[i]);
    if (own.marks != stored[i].marks || own.gold_size != stored[i].gold_size) {
      throw Error("run {} has hits stored for instance {} that its words do not give", run.id, i + 1);
    }
  }
}

}  // namespace

std::size_t write_bundle(const RunReader& reader, std::span<const StoredRun> runs, const std::string& definitions,
                         const fs::path& path) {
  const fs::path temporary = fmt::format("{}.{:08x}.tmp", path.string(), std::random_device{}());
  try {
    {
      Database bundle(temporary, Database::Mode::create);
      bundle.write_with(reader.database(), [&](SQLite::Database& connection) {
        const ShortPaths shorten(runs);
        copy_runs(connection, runs, shorten);
        shorten_texts(connection, shorten);
        Query(connection, "INSERT INTO main.bundle VALUES (?)").run(shorten(definitions));
      });
    }
    fs::rename(temporary, path);
  } catch (...) {
    std::error_code ignored;
    fs::remove(temporary, ignored);
    throw;
  }
  std::set<std::int64_t> results;
  for (const StoredRun& run : runs) results.insert(run.result);
  return results.size();
}

Rescoring rescore(const RunReader& reader) {
  Rescoring done;
  std::map<std::string, Dataset> datasets;
  std::set<std::string> seen;
  for (const StoredRun& run : reader.runs()) {
    if (run.error || !seen.insert(run.id).second) continue;
    const auto [dataset, is_new] = datasets.try_emplace(run.dataset_digest);
    if (is_new) dataset->second = reader.dataset(run);
    if (is_new && dataset->second.digest() != run.dataset_digest) {
      throw Error("the instances or the gold of {} are not those that run {} was made on", run.labels.dataset, run.id);
    }
    check_judgements(reader, run, dataset->second);
    done.scores += check_means(reader, run);
    ++done.runs;
  }
  return done;
}

}  // namespace lexgrid
