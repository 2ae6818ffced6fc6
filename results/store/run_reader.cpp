#include "results/store/run_reader.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "results/store/encoding.h"
#include "results/store/settings_rows.h"
#include "results/store/sql.h"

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

/// The row starts with the language, the sentence, the target and the two ends of its span.
Instance to_instance(const Query& row) {
  const auto span = row.count(4) > 0 ? std::optional(Span{row.count(3), row.count(4)}) : std::nullopt;
  return {row.text(0), row.text(1), row.text(2), span};
}

constexpr auto select_runs =
    "SELECT run_id, c.experiment, c.dataset, c.model, c.context, c.filter, c.ranker, c.candidates, c.row_limit, "
    "status = 'failed', error, latest, instances, dataset_digest, c.configuration, c.post_filter, c.stand_ins, "
    "key, c.result, c.id, name, language, missing_rows, "
    "(SELECT group_concat(tag, ' ') FROM result_tags t WHERE t.result = c.result), c.precision, "
    "json_extract(c.configuration, '$.scoring_version'), c.contents, unanswered_rows, scoring, c.source "
    "FROM runs JOIN cells c ON c.id = runs.cell LEFT JOIN grid_points g ON g.experiment = c.experiment AND g.point = "
    "c.point ";

StoredRun to_run(const Query& row) {
  const std::string tags = row.text(23);
  const auto listed = split_at_spaces(tags);
  return {.id = row.text(0),
          .key = row.text(17),
          .result = row.integer(18),
          .cell = row.integer(19),
          .origin = source_kind_named(row.text(29)) == SourceKind::none ? Origin::imported : Origin::grid,
          .name = row.text(20),
          .tags = {listed.begin(), listed.end()},
          .labels = {row.text(1), row.text(2), row.text(3), row.text(4), row.text(5), row.text(6), row.count(7),
                     row.count(8), row.text(15), row.text(16), row.text(24)},
          .error = row.count(9) != 0 ? std::optional(row.text(10)) : std::nullopt,
          .latest = row.count(11) != 0,
          .contents = row.text(26),
          .language = row.text(21),
          .instances = row.count(12),
          .missing_rows = row.count(22),
          .unanswered_rows = row.count(27),
          .dataset_digest = row.text(13),
          .configuration = row.text(14),
          .scoring = row.count(25),
          .rule = scoring_rule_named(row.text(28))};
}

/// `clauses` follows `select_runs`.
template <typename... Values>
std::vector<StoredRun> read_runs(const Database& database, const char* clauses, const Values&... values) {
  std::vector<StoredRun> runs;
  database.read([&](Connection& connection) {
    SettingsReader settings(connection);
    Query row(connection, std::string(select_runs) + clauses);
    for (row.with(values...); row.next();) {
      StoredRun& run = runs.emplace_back(to_run(row));
      run.settings = settings.read(run.cell);
    }
  });
  return runs;
}

/// Takes a value for each instance that the run was stored with, or none.
template <typename Value>
std::vector<Value> on_own_rows(const StoredRun& run, std::vector<Value> values) {
  if (!run.cut_to || values.empty()) return values;
  std::vector<Value> kept;
  kept.reserve(run.cut_to->size());
  for (const std::size_t place : *run.cut_to) kept.push_back(values.at(place));
  return kept;
}

constexpr auto select_judgements = "SELECT judgements FROM judgements WHERE result = ? AND oracle = ?";

}  // namespace

std::optional<std::string> RunReader::bundled_definitions() const {
  const auto found = select(database_, "SELECT definitions FROM bundle", first_text);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

bool RunReader::is_unchanged_bundle() const {
  return bundled_definitions() &&
         select(database_, "SELECT command FROM invocations WHERE command <> ''", first_text).empty();
}

std::set<std::string> RunReader::finished_keys() const {
  const auto keys = select(database_, "SELECT key FROM results WHERE error IS NULL", first_text);
  return {keys.begin(), keys.end()};
}

std::map<std::string, RunReader::Failure> RunReader::failures() const {
  const auto rows = select(database_,
                           "SELECT key, error, (SELECT max(ended_at) FROM result_attempts WHERE result = r.id) "
                           "FROM results r WHERE error IS NOT NULL",
                           [](const Query& row) { return std::pair(row.text(0), Failure{row.text(1), row.text(2)}); });
  return {rows.begin(), rows.end()};
}

std::map<std::string, std::size_t> RunReader::count_superseded() const {
  const auto counts =
      select(database_, "SELECT experiment, count(*) FROM runs WHERE error IS NULL AND NOT latest GROUP BY 1",
             [](const Query& row) { return std::pair(row.text(0), row.count(1)); });
  return {counts.begin(), counts.end()};
}

std::vector<std::filesystem::path> RunReader::experiment_files() const {
  const auto folder = std::filesystem::absolute(path()).parent_path();
  return select(database_, "SELECT file FROM invocations WHERE file <> '' GROUP BY file ORDER BY max(id) DESC",
                [&](const Query& row) { return (folder / row.text(0)).lexically_normal(); });
}

std::map<std::string, std::string> RunReader::input_digests(const StoredRun& run) const {
  const auto rows = select(
      database_, "SELECT name, digest FROM cell_inputs WHERE cell = ?",
      [](const Query& row) { return std::pair(row.text(0), row.text(1)); }, run.cell);
  return {rows.begin(), rows.end()};
}

std::vector<Instance> RunReader::instances(const std::string& digest) const {
  return select(database_,
                "SELECT language, sentence, target, target_begin, target_end FROM datasets d "
                "JOIN dataset_rows ON dataset = d.id WHERE key = ? ORDER BY instance",
                to_instance, digest);
}

std::vector<StoredRun> RunReader::runs() const {
  auto all = read_runs(database_, "ORDER BY c.experiment, g.place NULLS LAST, c.invocation, c.place");
  for (std::size_t place = 0; place < all.size(); ++place) all[place].place = place;
  return all;
}

StoredRun RunReader::run(const std::string& key) const {
  const auto found = read_runs(database_, "WHERE key = ? ORDER BY c.invocation DESC, c.place LIMIT 1", key);
  if (found.empty()) throw Error("{} no longer has the run {}", path().string(), run_id_of(key));
  return found.front();
}

std::vector<std::vector<double>> RunReader::scores(std::span<const ScoreRequest> requests,
                                                   std::span<const Metric> metrics) const {
  std::vector<std::vector<double>> all;
  database_.read([&](Connection& connection) {
    Query mean(connection, "SELECT value FROM means WHERE result = ? AND oracle = ? AND metric = ?");
    Query judged(connection, select_judgements);
    for (const auto& [run, oracle] : requests) {
      std::vector<double>& values = all.emplace_back();
      if (run->error || run->origin == Origin::quoted) continue;
      for (const Metric& metric : metrics) {
        if (!run->cut_to && mean.with(run->result, oracle, metric.name).next()) values.push_back(mean.real(0));
      }
      if (values.size() == metrics.size()) continue;

      values.clear();
      if (!judged.with(run->result, oracle).next()) continue;
      const std::vector<Judgement> decoded = on_own_rows(*run, decode_judgements(judged.text(0)));
      for (const Metric& metric : metrics) {
        metric.require_defined_by(run->rule, run->labels.dataset);
        values.push_back(mean_score(metric, decoded));
      }
    }
  });
  return all;
}

std::vector<double> RunReader::scores(const StoredRun& run, const std::string& oracle,
                                      std::span<const Metric> metrics) const {
  return scores(std::vector<ScoreRequest>{{&run, oracle}}, metrics).front();
}

std::map<std::string, std::map<std::string, double>> RunReader::stored_means(const StoredRun& run) const {
  std::map<std::string, std::map<std::string, double>> means;
  database_.read([&](Connection& connection) {
    Query row(connection, "SELECT oracle, metric, value FROM means WHERE result = ?");
    for (row.with(run.result); row.next();) means[row.text(0)][row.text(1)] = row.real(2);
  });
  return means;
}

std::vector<Judgement> RunReader::judgements(const StoredRun& run, const std::string& oracle) const {
  require_instances(run);
  const auto found = select(database_, select_judgements, first_text, run.result, oracle);
  return found.empty() ? std::vector<Judgement>() : on_own_rows(run, decode_judgements(found.front()));
}

Dataset RunReader::dataset(const StoredRun& run) const {
  Dataset stored;
  database_.read([&](Connection& connection) {
    Query row(
        connection,
        "SELECT language, sentence, target, target_begin, target_end, has_gold, gold, target_votes, scoring, item "
        "FROM datasets d JOIN dataset_rows ON dataset = d.id WHERE key = ? ORDER BY instance");
    for (row.with(run.dataset_digest); row.next();) {
      stored.instances.push_back(to_instance(row));
      const ScoringRule rule = scoring_rule_named(row.text(8));
      if (!row.text(9).empty()) {
        auto [item, entries] = decode_item(row.text(9));
        stored.items.push_back(std::move(item));
        if (row.count(5) != 0) stored.gold.push_back(Gold::of_entries(std::move(entries), rule));
      } else if (row.count(5) != 0) {
        stored.gold.push_back(decode_gold(row.text(6), {row.text(2), row.count(7)}, rule));
      }
    }
  });
  return stored;
}

std::vector<std::vector<std::string>> RunReader::predictions(const StoredRun& run) const {
  require_instances(run);
  auto all = select(
      database_, "SELECT words FROM result_rows JOIN results r ON r.id = result WHERE run_id = ? ORDER BY instance",
      [](const Query& row) { return decode_words(row.text(0)); }, run.id);
  return on_own_rows(run, std::move(all));
}

std::vector<Generation> RunReader::generations(const StoredRun& run, std::optional<std::size_t> instance) const {
  std::vector<Generation> passes;
  database_.read([&](Connection& connection) {
    Query row(connection,
              "SELECT generator, p.key, device, backend, threads, seconds, prompt, shortened, w.candidates, "
              "target_pieces FROM results r "
              "JOIN result_passes g ON g.result = r.id JOIN passes p ON p.id = g.pass JOIN pass_rows w USING (pass) "
              "WHERE run_id = ?1 AND (?2 IS NULL OR instance = ?2 + 1) ORDER BY generator, instance");
    for (row.with(run.id, instance); row.next();) {
      if (row.count(0) > passes.size()) {
        passes.push_back({row.text(1), row.text(2), row.text(3), static_cast<int>(row.count(4)), row.real(5)});
      }
      passes.back().proposals.push_back(
          {row.text(6), {}, row.count(7) != 0, decode_candidates(row.text(8)), row.count(9)});
    }
  });
  return passes;
}

std::vector<Trace> RunReader::traces(const StoredRun& run, std::optional<std::size_t> instance) const {
  return select(
      database_,
      "SELECT trace, filters, score_names, scores, words FROM results r JOIN result_rows w ON w.result = r.id "
      "LEFT JOIN filtering_rows f ON f.filtering = r.filtering AND f.instance = w.instance "
      "WHERE run_id = ?1 AND (?2 IS NULL OR w.instance = ?2 + 1) ORDER BY w.instance",
      [](const Query& row) {
        Trace trace = decode_trace({row.text(0), row.text(2), row.text(3)}, decode_words(row.text(4)));
        if (!row.text(1).empty()) trace.filters = decode_filters(row.text(1));
        return trace;
      },
      run.id, instance);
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

std::optional<Cost> RunReader::cost(const StoredRun& run) const {
  const auto to_pass = [](const Query& row) {
    return Generation{"", row.text(0), "", static_cast<int>(row.count(1)), row.real(2)};
  };
  Cost total;
  for (const Generation& pass :
       select(database_, "SELECT device, threads, seconds FROM generators WHERE run_id = ?", to_pass, run.id)) {
    if (pass.device == file_device) return std::nullopt;
    total.seconds += pass.seconds;
    total.devices.insert(fmt::format("{}, {}", pass.device, counted(static_cast<std::size_t>(pass.threads), "thread")));
  }
  for (const Attempt& attempt : attempts(run)) total.seconds += attempt.seconds;
  return total.devices.empty() ? std::nullopt : std::optional(total);
}

}  // namespace lexgrid
