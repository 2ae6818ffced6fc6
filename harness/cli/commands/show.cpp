#include <nlohmann/json.hpp>

#include "core/suggest.h"
#include "harness/cli/selection.h"
#include "harness/plan/steps.h"
#include "harness/present/present.h"
#include "harness/run/outcome.h"
#include "metrics/oracle.h"
#include "models/trained_file.h"
#include "results/tables/sheet.h"

namespace lexgrid {
namespace {

void print_history(const RunReader& reader, const StoredRun& run) {
  std::vector<TextRow> rows;
  for (const Generation& pass : reader.generations(run, 0)) {
    if (pass.device == file_device) continue;
    rows.push_back({"model pass", fmt::format("{:.1f} s on {}, {} threads, {}", pass.seconds, pass.device, pass.threads,
                                              pass.backend)});
  }
  for (const auto& [invocation, ended_at, seconds, error] : reader.attempts(run)) {
    rows.push_back(
        {"attempt", fmt::format("{} on {}: {}", ended_at, invocation.host,
                                error.empty() ? fmt::format("ranked in {:.2f} s", seconds) : "failed: " + error)});
    rows.push_back({"  command", invocation.command});
    rows.push_back({"  lexgrid", invocation.version});
    rows.push_back({"  git state",
                    invocation.git_state.empty() ? "the experiment file is in no repository" : invocation.git_state});
  }
  fmt::print("\n{}", format_listing(rows));
}

/// What the training of a learned ranker reported, for as long as the cache has its file.
void print_training(const nlohmann::ordered_json& configuration) {
  const nlohmann::ordered_json::json_pointer path(fmt::format("/parameters/{}/path", learned_trees));
  const nlohmann::ordered_json rankers = configuration.value("ranker", nlohmann::ordered_json::array());
  for (const auto& ranker : rankers.is_array() ? rankers : nlohmann::ordered_json::array({rankers})) {
    if (!ranker.contains(path)) continue;
    const Outcome<TrainedFile> file(
        [&] { return TrainedFile::read(ranker.at(path).get<std::string>(), ranker.at("name")); });
    if (!file.error()) fmt::print("\n{}", format_listing(file.value().report));
  }
}

int show(const Arguments& arguments, Reporter& reporter) {
  const StoredRuns stored(arguments, reporter);
  const RunReader& reader = stored.reader();
  const StoredRun run = stored.named(arguments.operands).front();
  const auto metrics =
      arguments.has("metrics") ? parse_metrics(arguments.text("metrics")) : default_metrics(run.rule, MetricUse::table);
  fmt::print("{}", plain_tables(reader, {run}, metrics));
  if (!reader.scores(run, no_oracle, metrics).empty())
    fmt::print("\n{}", plain_tables(reader, {run}, metrics, names_of(oracles)));
  print_history(reader, run);
  const auto configuration = nlohmann::ordered_json::parse(run.configuration);
  print_training(configuration);
  fmt::print("\nconfiguration {}\n", configuration.dump(2));
  return 0;
}

}  // namespace

Command show_command() {
  return {.name = "show",
          .operands = "RUN",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Show one run: scores, oracle bounds, history and configuration.",
          .example = "context=copy",
          .options = naming_options({metrics_option()}),
          .run = show,
          .file = FileOperand::if_named};
}

}  // namespace lexgrid
