#include "results/store/run_writer.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metrics/conventions.h"
#include "results/store/encoding.h"
#include "results/store/feature_rows.h"
#include "results/store/request.h"
#include "results/store/sql.h"
#include "results/store/substitution_tasks.h"

namespace lexgrid {
namespace {

using Connection = SQLite::Database;

std::int64_t store_dataset(Connection& connection, const Dataset& dataset, const std::string& digest) {
  if (const auto id = Query(connection, "SELECT id FROM datasets WHERE key = ?").with(digest).first_number())
    return *id;
  Query(connection, "INSERT INTO datasets VALUES (NULL, ?, ?, ?, ?, ?)")
      .run(digest, dataset.instances.front().language, dataset.instances.size(), dataset.has_gold(),
           name_of(dataset.scoring()));
  const std::int64_t id = connection.getLastInsertRowid();

  Query insert(connection, "INSERT INTO dataset_rows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)");
  for (std::size_t i = 0; i < dataset.instances.size(); ++i) {
    const Instance& instance = dataset.instances[i];
    const auto& span = instance.span;
    const Gold gold = dataset.has_gold() ? dataset.gold[i] : Gold();
    insert.run(id, i + 1, instance.sentence, instance.target, span ? std::optional(span->begin) : std::nullopt,
               span ? std::optional(span->end) : std::nullopt, encode_gold(gold), gold.target_votes(),
               encode_item(dataset, i));
  }
  return id;
}

std::int64_t store_pass(Connection& connection, const Generation& generation, std::size_t candidates) {
  Query find(connection, "SELECT id FROM passes WHERE key = ? AND candidates = ?");
  if (const auto id = find.with(generation.key, candidates).first_number()) return *id;
  Query(connection, "INSERT INTO passes VALUES (NULL, ?, ?, ?, ?, ?, ?)")
      .run(generation.key, candidates, generation.device, generation.backend, generation.threads, generation.seconds);
  const std::int64_t id = connection.getLastInsertRowid();

  Query insert(connection, "INSERT INTO pass_rows VALUES (?, ?, ?, ?, ?, ?, ?)");
  std::size_t instance = 0;
  for (const Proposal& proposal : generation.proposals) {
    const auto taken = std::span(proposal.candidates).first(std::min(candidates, proposal.candidates.size()));
    insert.run(id, ++instance, proposal.prompt, fmt::format("[{}]", fmt::join(proposal.token_ids, ",")),
               proposal.shortened, encode_candidates(taken), proposal.target_pieces);
  }
  return id;
}

std::optional<std::int64_t> store_filtering(Connection& connection, const Filtering* filtering) {
  if (filtering == nullptr) return std::nullopt;
  if (const auto id = Query(connection, "SELECT id FROM filterings WHERE key = ?").with(filtering->key).first_number())
    return id;
  Query(connection, "INSERT INTO filterings VALUES (NULL, ?)").run(filtering->key);
  const std::int64_t id = connection.getLastInsertRowid();
  Query insert(connection, "INSERT INTO filtering_rows VALUES (?, ?, ?)");
  for (std::size_t i = 0; i < filtering->traces.size(); ++i)
    insert.run(id, i + 1, encode_filters(filtering->traces[i]));
  return id;
}

void store_means(Connection& connection, std::int64_t result, const std::string& oracle,
                 std::span<const Metric> metrics, std::span<const double> means) {
  Query insert(connection, "INSERT OR IGNORE INTO means VALUES (?, ?, ?, ?)");
  for (std::size_t i = 0; i < metrics.size(); ++i) insert.run(result, oracle, metrics[i].name, means[i]);
}

/// Returns the means that it has stored.
std::vector<double> store_scores(Connection& connection, std::int64_t result, const std::string& oracle,
                                 std::span<const Judgement> judgements, std::span<const Metric> metrics) {
  Query insert_values(connection, "INSERT OR IGNORE INTO instance_values VALUES (?, ?, ?, ?)");
  std::vector<double> means;
  std::vector<double> values;
  for (const Metric& metric : metrics) {
    means.push_back(mean_score(metric, judgements, values));
    if (oracle != no_oracle) continue;
    const EncodedValues encoded = encode_instance_values(values);
    insert_values.run(result, metric.name, encoded.by_instance, encoded.distinct_values);
  }
  store_means(connection, result, oracle, metrics, means);
  return means;
}

/// Those that the rule always stores, and those of the `wanted` that it defines.
std::vector<Metric> metrics_to_store(ScoringRule rule, std::span<const Metric> wanted) {
  static const std::vector<Metric> of_simplification = default_metrics(ScoringRule::tsar, MetricUse::stored);
  std::vector<Metric> metrics = is_substitution(rule) ? default_metrics(rule, MetricUse::stored) : of_simplification;
  for (const Metric& metric : wanted) {
    if (metric.is_defined_by(rule) && std::ranges::count(metrics, metric.name, &Metric::name) == 0)
      metrics.push_back(metric);
  }
  return metrics;
}

void store_missing_scores(Connection& connection, std::int64_t result, std::span<const Metric> wanted) {
  Query rule(connection, "SELECT scoring FROM results r JOIN datasets d ON d.id = r.dataset WHERE r.id = ?");
  if (!rule.with(result).next()) return;
  const std::vector<Metric> metrics = metrics_to_store(scoring_rule_named(rule.text(0)), wanted);
  Query stored(connection, "SELECT 1 FROM means WHERE result = ? AND oracle = '' AND metric = ?");
  if (std::ranges::all_of(metrics, [&](const Metric& metric) { return stored.with(result, metric.name).next(); }))
    return;
  Query judged(connection, "SELECT oracle, judgements FROM judgements WHERE result = ?");
  for (judged.with(result); judged.next();) {
    store_scores(connection, result, judged.text(0), decode_judgements(judged.text(1)), metrics);
  }
}

void store_run(Connection& connection, std::int64_t result, const FinishedRun& run, std::size_t candidates,
               std::span<const Metric> metrics, RunWriter::LastScored& last_scored) {
  Query(connection, "UPDATE results SET dataset = ?, filtering = ?, unanswered_rows = ?, error = NULL WHERE id = ?")
      .run(store_dataset(connection, *run.dataset, run.dataset_digest),
           store_filtering(connection, run.result.filtering.get()), run.result.unanswered_rows, result);
  if (run.training_rows != nullptr) store_dataset(connection, run.training_rows->data, run.training_rows->digest);
  std::size_t generator = 0;
  for (const Generation* generation : run.generations) {
    Query(connection, "INSERT INTO result_passes VALUES (?, ?, ?)")
        .run(result, ++generator, store_pass(connection, *generation, candidates));
  }
  Query insert_row(connection, "INSERT INTO result_rows VALUES (?, ?, ?, ?, ?, ?)");
  for (std::size_t i = 0; i < run.result.predictions.size(); ++i) {
    const auto& [trace, score_names, scores] = run.result.traces[i];
    insert_row.run(result, i + 1, encode_words(run.result.predictions[i]), trace, score_names, Blob{scores});
  }
  store_features(connection, result, run.result);
  if (const auto tag = task_tag(run))
    Query(connection, "INSERT OR IGNORE INTO result_tags VALUES (?, ?)").run(result, *tag);
  for (const auto& [oracle, judgements] : run.result.judgements) {
    std::string encoded = encode_judgements(judgements);
    Query(connection, "INSERT INTO judgements VALUES (?, ?, ?)").run(result, oracle, encoded);
    auto& last = last_scored[{oracle, run.dataset->scoring()}];
    if (oracle != no_oracle && encoded == last.judgements) {
      store_means(connection, result, oracle, metrics, last.means);
    } else {
      last = {.judgements = std::move(encoded), .means = store_scores(connection, result, oracle, judgements, metrics)};
    }
  }
}

struct ResultRow {
  std::int64_t id = 0;
  bool finished = false;
};

/// The row for a key, made if need be.
ResultRow result_row(Connection& connection, const std::string& key) {
  Query find(connection, "SELECT id, dataset IS NOT NULL FROM results WHERE key = ?");
  if (const auto id = find.with(key).first_number()) return {*id, find.count(1) != 0};
  Query(connection, "INSERT INTO results (key, run_id) VALUES (?, ?)").run(key, run_id_of(key));
  return {connection.getLastInsertRowid(), false};
}

void store_cell(Connection& connection, const ResultRow& result, std::int64_t invocation, const CellRecord& cell) {
  const Labels& labels = cell.labels;
  const std::int64_t id = store_cell_row(connection, cell, result.id, invocation);

  if (!cell.name.empty()) Query(connection, "UPDATE results SET name = ? WHERE id = ?").run(cell.name, result.id);
  if (cell.missing_rows > 0)
    Query(connection, "UPDATE results SET missing_rows = ? WHERE id = ?").run(cell.missing_rows, result.id);
  for (const std::string& tag : cell.tags)
    Query(connection, "INSERT OR IGNORE INTO result_tags VALUES (?, ?)").run(result.id, tag);
  Query own(connection, "INSERT OR REPLACE INTO cell_inputs VALUES (?, ?, ?)");
  Query current(connection,
                "INSERT INTO current_inputs VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET digest = ?3, "
                "invocation = ?4 WHERE ?4 >= invocation");
  for (const auto& [name, digest] : cell.input_digests) {
    own.run(id, name, digest);
    if (result.finished) current.run(labels.experiment, name, digest, invocation);
  }
}

void store_attempt(Connection& connection, std::int64_t result, std::int64_t invocation, double seconds,
                   const std::optional<std::string>& error) {
  Query(connection, "INSERT INTO result_attempts (result, invocation, seconds, error) VALUES (?, ?, ?, ?)")
      .run(result, invocation, seconds, error);
}

}  // namespace

RunWriter::RunWriter(Database& database, const Invocation& invocation, const std::vector<Metric>& metrics,
                     const std::optional<Invocation>& asker)
    : database_(database), metrics_(metrics) {
  database_.write([&](Connection& connection) {
    if (asker) asker_ = store_invocation(connection, *asker, database_);
    invocation_ = store_invocation(connection, invocation, database_);
    if (!asker) asker_ = invocation_;
  });
}

void RunWriter::store(Connection& connection, const CellRecord& cell, const FinishedRun& run) {
  const ResultRow result = result_row(connection, cell.key);
  // Another cell or process may have finished the same run meanwhile. A stored result never changes.
  if (result.finished) {
    store_missing_scores(connection, result.id, metrics_);
  } else {
    store_run(connection, result.id, run, cell.labels.candidates, metrics_to_store(run.dataset->scoring(), metrics_),
              last_scored_);
    store_attempt(connection, result.id, invocation_, run.seconds, std::nullopt);
  }
  store_cell(connection, {result.id, true}, asker_, cell);
}

void RunWriter::save(const CellRecord& cell, const FinishedRun& run) {
  database_.write([&](Connection& connection) { store(connection, cell, run); });
}

void RunWriter::save(std::span<const CellOutcome> outcomes) {
  database_.write([&](Connection& connection) {
    for (const auto& [cell, run, error] : outcomes) {
      if (!error) {
        store(connection, cell, run);
        continue;
      }
      const ResultRow result = result_row(connection, cell.key);
      if (!result.finished) Query(connection, "UPDATE results SET error = ? WHERE id = ?").run(error, result.id);
      store_attempt(connection, result.id, invocation_, 0, error);
      store_cell(connection, result, asker_, cell);
    }
  });
}

void RunWriter::reuse(std::span<const CellRecord> cells) {
  database_.write([&](Connection& connection) {
    for (const CellRecord& cell : cells) {
      const ResultRow result = result_row(connection, cell.key);
      store_missing_scores(connection, result.id, metrics_);
      store_cell(connection, result, asker_, cell);
    }
  });
}

}  // namespace lexgrid
