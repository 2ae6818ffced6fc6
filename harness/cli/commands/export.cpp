#include <algorithm>

#include "core/text.h"
#include "datasets/ls07_files.h"
#include "datasets/submission.h"
#include "datasets/swords_files.h"
#include "harness/cli/gated_gold_option.h"
#include "harness/cli/original_spelling.h"
#include "harness/cli/selection.h"
#include "harness/present/grid_paper.h"
#include "harness/present/present.h"
#include "results/analysis/feature_export.h"
#include "results/selection/caveat.h"
#include "results/store/bundle.h"

namespace lexgrid {
namespace {

void export_substitutions(const RunReader& reader, const StoredRun& run, const Dataset& dataset,
                          const Arguments& arguments) {
  const bool is_best = arguments.has("best");
  if (is_best && (arguments.has("ranking") || run.rule == ScoringRule::swords))
    throw UsageError("--best is for the layout of LS07, and does not go with --ranking");
  auto answers = reader.predictions(run);
  const std::vector<Trace> traces = reader.traces(run);
  for (std::size_t i = 0; i < answers.size(); ++i) {
    const SubstitutionAnswer& answer = traces.at(i).substitution;
    if (!answer.spellings.empty()) answers[i] = answer.spellings;
    if (arguments.has("ranking") && answer.ranking) answers[i] = *answer.ranking;
  }
  if (run.rule == ScoringRule::swords) return fmt::print("{}", swords_answers(dataset.items, answers));
  for (std::size_t i = 0; i < answers.size(); ++i) {
    const std::size_t for_best = traces[i].substitution.are_guesses ? answers[i].size() : 1;
    const std::size_t for_others = arguments.has("ranking") ? answers[i].size() : 10;
    const auto words = std::span(answers[i]).first(std::min(is_best ? for_best : for_others, answers[i].size()));
    fmt::print("{}", ls07_answer_line(dataset.items.at(i), words, is_best));
  }
}

void export_run(const StoredRuns& stored, const Arguments& arguments, Reporter& reporter) {
  const RunReader& reader = stored.reader();
  if (arguments.operands.size() != 1) throw UsageError("name one RUN, or write many with --bundle FILE");
  if (arguments.has("paper")) throw UsageError("--paper goes with --bundle FILE");
  const StoredRun run = stored.finished();
  for (const Caveat& caveat : caveats_of(run)) reporter.warn(caveat.note);
  if (arguments.has("features")) {
    Dataset dataset = dataset_for_matching(reader, run, reporter);
    const bool withholds_gold = gated_gold_in(arguments) == GatedGold::withheld && has_gated_gold(dataset);
    if (withholds_gold) dataset.gold.clear();
    export_features(reader, run, dataset, [](const std::string& line) { fmt::print("{}", line); });
    if (withholds_gold)
      reporter.note("the votes are left empty, since the gold is gated; --with-gated-gold adds them, for your own use");
    return;
  }
  const Dataset dataset = reader.dataset(run);
  if (!dataset.items.empty()) return export_substitutions(reader, run, dataset, arguments);
  if (arguments.has("best") || arguments.has("ranking"))
    throw UsageError("--best and --ranking are for runs on a dataset of lexical substitution");
  const std::vector<Instance> instances = as_in_their_file(dataset.instances, run);
  const auto predictions = reader.predictions(run);
  for (std::size_t i = 0; i < predictions.size(); ++i)
    fmt::print("{}", submission_line(instances.at(i), predictions[i]));
}

/// Only an earlier bundle may be replaced.
void check_destination(const std::filesystem::path& path, const RunReader& reader) {
  if (!std::filesystem::exists(path)) return;
  const bool is_bundle =
      is_sqlite_file(path) && RunReader(Database(path, Database::Mode::existing)).is_unchanged_bundle();
  if (!is_bundle || std::filesystem::equivalent(path, reader.path())) {
    throw Error("{} exists, and is no earlier bundle, or has runs of its own; name another file", path.string());
  }
}

void export_bundle(const StoredRuns& stored, const Arguments& arguments, Reporter& reporter) {
  const RunReader& reader = stored.reader();
  if (arguments.has("features")) throw UsageError("a bundle holds its runs' features already; leave out --features");
  const std::string& path = arguments.text("bundle");
  check_destination(path, reader);
  std::vector<StoredRun> runs;
  std::string definitions = "{}";
  if (arguments.has("paper")) {
    const auto is_set = [&](const char* option) { return arguments.has(option); };
    if (!arguments.operands.empty() || !arguments.file.empty() ||
        std::ranges::any_of(std::array{"experiment", "dataset", "where", "all"}, is_set)) {
      throw UsageError("with --paper, the file's tables and plots choose the runs");
    }
    const Paper paper = load_paper(arguments.text("paper"), arguments.has("stand-ins"), reader, reporter);
    definitions = paper.definitions;
    for (const Presentation& item : paper.items.empty() ? std::vector{paper.plain_table} : paper.items) {
      std::ranges::move(runs_behind(item, reader), std::back_inserter(runs));
    }
  } else {
    runs = arguments.operands.empty() ? stored.selected() : stored.named(arguments.operands);
  }
  const auto [count, withheld] = write_bundle(reader, runs, definitions, path, gated_gold_in(arguments));
  reporter.note(fmt::format("wrote {} with {}. It holds their datasets' sentences and {}gold, whose terms apply", path,
                            counted(count, "run"), withheld.scored.empty() ? "" : "public "));
  if (!withheld.scored.empty())
    reporter.note(
        fmt::format("it has only the mean scores of {} on gated gold", counted(withheld.scored.size(), "run")));
  if (!withheld.prompted.empty())
    reporter.note(
        fmt::format("it lacks the prompts of {}, which show gated gold", counted(withheld.prompted.size(), "run")));
  if (gated_gold_in(arguments) == GatedGold::included) reporter.note("do not publish it if any of its gold is gated");
}

int export_runs(const Arguments& arguments, Reporter& reporter) {
  const StoredRuns stored(arguments, reporter);
  (arguments.has("bundle") ? export_bundle : export_run)(stored, arguments, reporter);
  return 0;
}

}  // namespace

Command export_command() {
  return {.name = "export",
          .operands = "[RUN...]",
          .most_operands = any_number,
          .summary = "Print a run's predictions in the official submission format, or bundle runs for a reader.",
          .example = "context=copy > mine.tsv",
          .options = presentation_options(
              Presentation::listing,
              {{"features", "",
                "Print the words that the run's last ranker scored as CSV, with their features and gold votes."},
               {"best", "", "For LS07 and CoInCo, print the answers for the metric best instead of those for oot."},
               {"ranking", "",
                "For lexical substitution, print the run's order of the given candidates, which GAP scores."},
               {"bundle", "FILE", "Write the runs into one file, for 'lexgrid rescore'."},
               {"paper", "FILE", "Bundle this file's tables and plots, and the runs behind them."},
               gated_gold_option()}),
          .run = export_runs,
          .file = FileOperand::if_named};
}

}  // namespace lexgrid
