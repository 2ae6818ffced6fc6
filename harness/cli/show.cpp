#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "harness/cli/command.h"
#include "results/score_table.h"
#include "results/text_table.h"

namespace lexgrid {
namespace {

void print_history(const RunReader& reader, const StoredRun& run) {
  std::vector<TextRow> rows;
  for (const Generation& pass : reader.generations(run, 0)) {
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
  fmt::print("\n{}", align_columns(rows));
}

void print_instance(const RunReader& reader, const StoredRun& run, std::size_t place) {
  const Dataset dataset = reader.dataset(run);
  const Gold gold = dataset.has_gold() ? dataset.gold.at(place) : Gold();
  std::vector<TextRow> rows{{"sentence", dataset.instances.at(place).sentence},
                            {"target", dataset.instances[place].target}};
  for (const Generation& pass : reader.generations(run, place)) {
    const Proposal& proposal = pass.proposals.front();
    std::vector<std::string> candidates;
    for (const Candidate& candidate : proposal.candidates)
      candidates.push_back(fmt::format("{} {:.2g}", candidate.word, candidate.scores.at("probability")));
    rows.push_back({proposal.shortened ? "prompt, cut" : "prompt", proposal.prompt});
    rows.push_back({"candidates", fmt::to_string(fmt::join(candidates, ", "))});
  }
  std::vector<std::string> predictions = reader.predictions(run).at(place);
  for (std::string& word : predictions) word += gold.votes_for(word) > 0 ? " (gold)" : "";
  rows.push_back({"predictions", fmt::to_string(fmt::join(predictions, ", "))});
  std::vector<std::string> accepted;
  for (const auto& [word, votes] : gold.words()) accepted.push_back(fmt::format("{} {}", word, votes));
  rows.push_back({"gold votes", fmt::to_string(fmt::join(accepted, ", "))});
  fmt::print("{}", align_columns(rows));
}

int show(const Arguments& arguments, Reporter& /*reporter*/) {
  const Database database(arguments.text("db"), Database::Mode::existing);
  const RunReader reader(database);
  const StoredRun run = reader.run(arguments.operands.front());
  if (arguments.has("instance")) {
    if (run.error) throw Error("run {} failed, so it has no instances: {}", run.id, *run.error);
    print_instance(reader, run, arguments.count("instance", run.instances) - 1);
    return 0;
  }
  const auto metrics = parse_metrics(arguments.text("metrics"));
  fmt::print("{}", format_score_table(reader, {run}, metrics, TableContents::scores));
  if (!reader.scores(run, no_oracle, metrics).empty())
    fmt::print("\n{}", format_score_table(reader, {run}, metrics, TableContents::bounds));
  print_history(reader, run);
  fmt::print("\nconfiguration {}\n", nlohmann::ordered_json::parse(run.configuration).dump(2));
  return 0;
}

}  // namespace

Command show_command() {
  return {
      .name = "show",
      .operands = "RUN",
      .least_operands = 1,
      .most_operands = 1,
      .summary = "Show one run: scores, oracle bounds, history and configuration.",
      .options = {database_option(),
                  metrics_option(),
                  {"instance", "N", "Show instead the prompts, candidates and predictions of row N, counted from 1."}},
      .run = show};
}

}  // namespace lexgrid
