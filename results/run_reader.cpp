#include "results/run_reader.h"

#include <algorithm>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/suggest.h"
#include "core/text.h"
#include "results/encoding.h"
#include "results/sql.h"

namespace lexgrid {
namespace {

using Connection = SQLite::Database;

/// Makes one value of each row that the query gives.
template <typename Convert, typename... Values>
auto select(const Database& database, const std::string& sql, const Convert& convert, const Values&... values) {
  std::vector<std::invoke_result_t<Convert, const Query&>> rows;
  database.read([&](Connection& connection) {
    Query query(connection, sql);
    for (query.with(values...); query.next();) rows.push_back(convert(query));
  });
  return rows;
}

std::string first_text(const Query& row) {
  return row.text(0);
}

constexpr auto select_runs =
    "SELECT run_id, c.experiment, c.dataset, c.model, c.context, c.filter, c.ranker, c.candidates, c.row_limit, "
    "status = 'failed', error, latest, instances, dataset_digest, c.configuration, c.post_filter, c.stand_ins "
    "FROM runs JOIN cells c ON c.id = runs.cell ";

StoredRun to_run(const Query& row) {
  return {.id = row.text(0),
          .labels = {row.text(1), row.text(2), row.text(3), row.text(4), row.text(5), row.text(6), row.count(7),
                     row.count(8), row.text(15), row.text(16)},
          .error = row.count(9) != 0 ? std::optional(row.text(10)) : std::nullopt,
          .latest = row.count(11) != 0,
          .instances = row.count(12),
          .dataset_digest = row.text(13),
          .configuration = row.text(14)};
}

}  // namespace

std::vector<std::string> StoredRun::generator_labels() const {
  const auto parsed = nlohmann::json::parse(configuration);
  std::vector<std::string> found;
  for (const auto& generator : parsed.at("generators")) found.push_back(generator.at("label"));
  return found;
}

std::set<std::string> RunReader::finished_keys() const {
  const auto keys = select(database_, "SELECT key FROM results WHERE error IS NULL", first_text);
  return {keys.begin(), keys.end()};
}

std::size_t RunReader::count_superseded(const std::string& experiment) const {
  const auto count = [](const Query& row) { return row.count(0); };
  return select(database_, "SELECT count(*) FROM runs WHERE experiment = ? AND error IS NULL AND NOT latest", count,
                experiment)
      .front();
}

std::vector<StoredRun> RunReader::runs(const RunSelection& selection) const {
  auto found = select(database_,
                      std::string(select_runs) +
                          "WHERE (?1 IS NULL OR c.experiment = ?1) "
                          "AND (?2 OR latest) ORDER BY c.experiment, c.invocation, c.place",
                      to_run, selection.experiment, selection.superseded_too);
  if (found.empty() && selection.experiment) {
    const auto names = select(database_, "SELECT DISTINCT experiment FROM cells", first_text);
    throw Error("{}", unknown_name("experiment", *selection.experiment, names));
  }
  return found;
}

StoredRun RunReader::run(const std::string& id_start) const {
  const auto found = select(
      database_,
      std::string(select_runs) + "WHERE ?1 <> '' AND key >= ?1 AND key < ?1 || 'g' ORDER BY c.invocation DESC, c.place",
      to_run, lowercase(id_start));
  if (found.empty())
    throw Error("{} has no run '{}'; 'lexgrid runs' lists their ids", database_.path().string(), id_start);
  std::set<std::string> ids;
  for (const StoredRun& candidate : found) ids.insert(candidate.id);
  if (ids.size() > 1) throw Error("'{}' is the start of several runs' ids: {}", id_start, fmt::join(ids, ", "));
  return found.front();
}

StoredRun RunReader::finished_run(const std::string& id_start) const {
  StoredRun found = run(id_start);
  if (found.error) throw Error("run {} failed, so it has no predictions: {}", found.id, *found.error);
  return found;
}

std::vector<double> RunReader::scores(const StoredRun& run, const std::string& oracle,
                                      std::span<const Metric> metrics) const {
  std::vector<double> values;
  database_.read([&](Connection& connection) {
    Query mean(
        connection,
        "SELECT value FROM means JOIN results r ON r.id = result WHERE run_id = ? AND oracle = ? AND metric = ?");
    for (const Metric& metric : metrics) {
      if (mean.with(run.id, oracle, metric.name).next()) values.push_back(mean.real(0));
    }
    if (values.size() == metrics.size()) return;

    values.clear();
    Query judged(connection,
                 "SELECT judgements FROM judgements JOIN results r ON r.id = result WHERE run_id = ? AND oracle = ?");
    if (!judged.with(run.id, oracle).next()) return;
    const std::vector<Judgement> judgements = decode_judgements(judged.text(0));
    for (const Metric& metric : metrics) values.push_back(mean_score(metric, judgements));
  });
  return values;
}

Dataset RunReader::dataset(const StoredRun& run) const {
  Dataset stored;
  database_.read([&](Connection& connection) {
    Query row(connection,
              "SELECT language, sentence, target, target_begin, target_end, has_gold, gold, target_votes "
              "FROM datasets d JOIN dataset_rows ON dataset = d.id WHERE key = ? ORDER BY instance");
    for (row.with(run.dataset_digest); row.next();) {
      const auto span = row.count(4) > 0 ? std::optional(Span{row.count(3), row.count(4)}) : std::nullopt;
      stored.instances.push_back({row.text(0), row.text(1), row.text(2), span});
      if (row.count(5) != 0) stored.gold.push_back(decode_gold(row.text(6), {row.text(2), row.count(7)}));
    }
  });
  return stored;
}

std::vector<std::vector<std::string>> RunReader::predictions(const StoredRun& run) const {
  return select(
      database_, "SELECT words FROM result_rows JOIN results r ON r.id = result WHERE run_id = ? ORDER BY instance",
      [](const Query& row) { return decode_words(row.text(0)); }, run.id);
}

std::vector<Generation> RunReader::generations(const StoredRun& run, std::optional<std::size_t> instance) const {
  std::vector<Generation> passes;
  database_.read([&](Connection& connection) {
    Query row(
        connection,
        "SELECT generator, p.key, device, backend, threads, seconds, prompt, shortened, w.candidates FROM results r "
        "JOIN result_passes g ON g.result = r.id JOIN passes p ON p.id = g.pass JOIN pass_rows w USING (pass) "
        "WHERE run_id = ?1 AND (?2 IS NULL OR instance = ?2 + 1) ORDER BY generator, instance");
    for (row.with(run.id, instance); row.next();) {
      if (row.count(0) > passes.size()) {
        passes.push_back({row.text(1), row.text(2), row.text(3), static_cast<int>(row.count(4)), row.real(5)});
      }
      passes.back().proposals.push_back({row.text(6), {}, row.count(7) != 0, decode_candidates(row.text(8))});
    }
  });
  return passes;
}

std::vector<Trace> RunReader::traces(const StoredRun& run, std::optional<std::size_t> instance) const {
  return select(
      database_,
      "SELECT trace FROM result_rows JOIN results r ON r.id = result "
      "WHERE run_id = ?1 AND (?2 IS NULL OR instance = ?2 + 1) ORDER BY instance",
      [](const Query& row) { return decode_trace(row.text(0)); }, run.id, instance);
}

std::vector<Attempt> RunReader::attempts(const StoredRun& run) const {
  const auto to_attempt = [](const Query& row) {
    return Attempt{{row.text(0), row.text(1), row.text(2), row.text(3)}, row.text(4), row.real(5), row.text(6)};
  };
  return select(database_,
                "SELECT command, host, version, git_state, ended_at, seconds, error FROM attempts WHERE run_id = ? "
                "ORDER BY attempt",
                to_attempt, run.id);
}

}  // namespace lexgrid
