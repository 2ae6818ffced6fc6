#include "results/store/bundle.h"

#include <algorithm>
#include <random>
#include <set>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/cache/digest.h"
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
void copy_cell(SQLite::Database& connection, const StoredRun& run, bool has_scores_only, const ShortPaths& shorten) {
  Json configuration = Json::parse(run.configuration);
  if (has_scores_only) configuration["scores_only"] = true;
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

/// Names each table and column that it copies, so that no later one is shared by oversight. The runs and their data get
/// keys of their own, since a database that they are merged into must not take them for the whole ones.
void copy_scores_only(SQLite::Database& connection, const std::set<std::int64_t>& results) {
  define_function(connection, "other_key",
                  [](std::string_view key) { return KeyBuilder("scores only").add(key).finish(); });
  define_function(connection, "run_id_of", [](std::string_view key) { return run_id_of(std::string(key)); });
  connection.exec(fmt::format(R"(
    INSERT INTO main.results (id, key, run_id, dataset, name, missing_rows, unanswered_rows)
    SELECT id, other_key(key), run_id_of(other_key(key)), dataset, name, missing_rows, unanswered_rows
    FROM source.results WHERE id IN ({0});
    INSERT INTO main.means (result, oracle, metric, value)
    SELECT result, oracle, metric, value FROM source.means WHERE result IN ({0});
    INSERT INTO main.result_attempts (id, result, invocation, ended_at, seconds)
    SELECT id, result, invocation, ended_at, seconds FROM source.result_attempts WHERE result IN ({0}) AND error IS NULL;
    INSERT INTO main.datasets (id, key, language, size, has_gold, scoring)
    SELECT id, other_key(key), language, size, 0, scoring FROM source.datasets
    WHERE id IN (SELECT dataset FROM main.results WHERE id IN ({0}));
    INSERT INTO main.dataset_rows (dataset, instance, sentence, target, target_begin, target_end, gold, target_votes)
    SELECT dataset, instance, sentence, target, target_begin, target_end, '[]', 0 FROM source.dataset_rows
    WHERE dataset IN (SELECT dataset FROM main.results WHERE id IN ({0})))",
                              fmt::join(results, ", ")));
}

void copy_without_prompts(SQLite::Database& connection, const std::string& passes) {
  connection.exec(fmt::format(R"(
    INSERT INTO main.pass_rows (pass, instance, prompt, token_ids, shortened, candidates, target_pieces)
    SELECT pass, instance, '(withheld, since it shows gated gold)', '[]', shortened, candidates, target_pieces
    FROM source.pass_rows WHERE pass IN ({}))",
                              passes));
}

void copy_runs(SQLite::Database& connection, std::span<const StoredRun> runs, const GatedRuns& withheld,
               const ShortPaths& shorten) {
  // The latest come last, since they say what each point holds.
  for (const bool latest : {false, true}) {
    for (const StoredRun& run : runs) {
      if (run.latest == latest) copy_cell(connection, run, withheld.scored.contains(run.result), shorten);
    }
  }
  const auto copy = [&](std::string_view table, std::string_view where) {
    connection.exec(fmt::format("INSERT INTO main.{0} SELECT * FROM source.{0} WHERE {1}", table, where));
  };
  copy("results",
       fmt::format("id IN (SELECT result FROM main.cells) AND id NOT IN ({})", fmt::join(withheld.scored, ", ")));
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
  const std::string prompted =
      fmt::format("SELECT pass FROM main.result_passes WHERE result IN ({})", fmt::join(withheld.prompted, ", "));
  copy("pass_rows", fmt::format("pass IN (SELECT id FROM main.passes) AND pass NOT IN ({})", prompted));
  copy_without_prompts(connection, prompted);
  copy("word_lists", "id IN (SELECT list FROM main.result_features)");
  copy("word_list_rows", "list IN (SELECT id FROM main.word_lists)");
  copy("feature_keys", "id IN (SELECT feature FROM main.result_features)");
  copy("feature_values", fmt::format("(feature, instance, word) IN ({})", used_feature_values));
  copy_scores_only(connection, withheld.scored);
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
  const auto traces = dataset.items.empty() ? std::vector<Trace>(stored.size()) : reader.traces(run);
  for (std::size_t i = 0; i < stored.size(); ++i) {
    if (judge(predictions[i], dataset.instances[i].target, dataset.gold[i], traces.at(i).substitution) != stored[i]) {
      throw Error("run {} has hits stored for instance {} that its words do not give", run.id, i + 1);
    }
  }
}

}  // namespace

Bundled write_bundle(const RunReader& reader, std::span<const StoredRun> runs, const std::string& definitions,
                     const fs::path& path, GatedGold gated_gold) {
  const GatedRuns withheld = gated_gold == GatedGold::withheld ? find_gated_runs(reader, runs) : GatedRuns();
  const fs::path temporary = fmt::format("{}.{:08x}.tmp", path.string(), std::random_device{}());
  try {
    {
      Database bundle(temporary, Database::Mode::create);
      bundle.write_with(reader.database(), [&](SQLite::Database& connection) {
        const ShortPaths shorten(runs);
        copy_runs(connection, runs, withheld, shorten);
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
  return {results.size(), withheld};
}

Rescoring rescore(const RunReader& reader) {
  Rescoring done;
  std::map<std::string, Dataset> datasets;
  std::set<std::string> seen;
  for (const StoredRun& run : reader.runs()) {
    if (run.error || !seen.insert(run.id).second) continue;
    if (run.has_scores_only()) {
      ++done.unchecked_runs;
      continue;
    }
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
