#include <filesystem>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/io/text_file.h"
#include "core/suggest.h"
#include "core/text.h"
#include "datasets/catalogue.h"
#include "datasets/submission.h"
#include "harness/cli/output_file.h"
#include "harness/cli/scored_files.h"
#include "metrics/conventions.h"
#include "metrics/official_report.h"

namespace lexgrid {
namespace {

Dataset gold_to_score_by(const std::string& name, const Arguments& arguments, Reporter& reporter) {
  std::optional<Dataset> gold = read_gold(name, {}, arguments, reporter);
  if (!gold && name.find_first_of("./") != std::string::npos)
    throw Error("cannot read {}: there is no such file", name);
  if (!gold) throw Error("{}", unknown_name("file or dataset", name, dataset_names()));
  if (!gold->has_gold()) throw Error("{} has no gold: it has no column of words beside its targets", name);
  if (gold->scoring() == ScoringRule::mlsp && !arguments.has("scoring"))
    reporter.note(
        fmt::format("{} is MLSP's, so votes for the target stay in the gold; --scoring tsar would drop them", name));
  return std::move(*gold);
}

void print_instance(const Instance& instance, const Gold& gold, const std::vector<std::string>& words,
                    std::size_t line) {
  std::vector<std::string> marked;
  marked.reserve(words.size());
  for (const std::string& word : words) {
    const std::size_t votes = gold.votes_for(word);
    marked.push_back(word == instance.target ? word + " (the target)" : fmt::format("{} ({})", word, votes));
  }
  fmt::print("gold line {}, '{}': {}\n", line, instance.target, fmt::join(marked, ", "));
}

void refuse_overwriting_input(const ReportFiles& files) {
  for (const std::string& input : {files.gold, files.predictions}) {
    if (std::error_code absent; std::filesystem::equivalent(files.output, input, absent)) {
      throw UsageError("--output_file would overwrite {}", input);
    }
  }
}

/// The rule's own report, and below it the `metrics`.
std::string report_of(const ReportFiles& files, ScoringRule rule, std::span<const Metric> metrics,
                      std::span<const Judgement> judgements) {
  if (is_substitution(rule))
    return percentage_report(default_metrics(rule, MetricUse::table), judgements) +
           percentage_report(metrics, judgements);
  std::string report = official_report(files, judgements);
  for (const Metric& metric : metrics)
    report += fmt::format("{} = {}\n", metric.name, official_number(mean_score(metric, judgements)));
  return report;
}

std::string json_report_of(ScoringRule rule, std::vector<Metric> metrics, std::span<const Judgement> judgements) {
  if (metrics.empty()) metrics = default_metrics(rule, MetricUse::table);
  nlohmann::ordered_json scores;
  for (const Metric& metric : metrics) scores[metric.name] = mean_score(metric, judgements);
  return scores.dump() + '\n';
}

int evaluate(const Arguments& given, Reporter& reporter) {
  const Arguments arguments = given.has("predictions_file")
                                  ? with_catalogue_defaults(given, given.text("predictions_file"), "gold_file")
                                  : given;
  const bool writes_file = arguments.has("output_file");
  const ReportFiles files{arguments.text("gold_file"), arguments.text("predictions_file"),
                          writes_file ? arguments.text("output_file") : ""};
  refuse_overwriting_input(files);
  if (arguments.has("json") && arguments.has("verbose")) throw UsageError("--verbose does not go with --json");
  const auto metrics = arguments.has("metrics") ? parse_metrics(arguments.text("metrics")) : std::vector<Metric>();

  const Dataset gold = gold_to_score_by(files.gold, arguments, reporter);
  const auto rows = read_scored_predictions(files.predictions, arguments, reporter);
  const PairingOptions pairing{files.gold, files.predictions, arguments.has("missing-as-zero"),
                               arguments.has("ignore-unknown")};

  for (const Metric& metric : metrics) metric.require_defined_by(gold.scoring(), files.gold);
  std::vector<Judgement> judgements;
  for (const Prediction& prediction : pair_with_gold(gold, rows, pairing, reporter)) {
    const std::size_t place = prediction.instance;
    const std::vector<std::string> words = words_to_judge(gold, prediction);
    judgements.push_back(
        judge(words, gold.instances[place].target, gold.gold[place], {.are_guesses = prediction.are_guesses}));
    if (arguments.has("verbose"))
      print_instance(gold.instances[place], gold.gold[place], gold.items.empty() ? prediction.words : words,
                     gold.lines[place]);
  }
  const std::string report = arguments.has("json") ? json_report_of(gold.scoring(), metrics, judgements)
                                                   : report_of(files, gold.scoring(), metrics, judgements);
  fmt::print("{}", report);
  if (writes_file) write_output(files.output, report, arguments);
  return 0;
}

}  // namespace

Command evaluate_command() {
  return {
      .name = "evaluate",
      .summary = "Score a predictions file as the organisers of its benchmark do.",
      .example = "--gold_file tsar2022-en-test --predictions_file mine.tsv",
      .options = with_file_options(
          {{"gold_file", "FILE", "The gold, or the name of a dataset such as tsar2022-en-test."},
           {"predictions_file", "FILE",
            "Rows of a sentence, its target, and words from best to worst; or the answers of LS07 or SWORDS."},
           {"output_file", "FILE", "Write the report here as well."},
           {"verbose", "", "Show each row's predictions with their gold votes."},
           {"metrics", "LIST",
            "Add these metrics below the report, split by commas. The name all gives the extended leaderboard's 51."},
           {"json", "", "Print unrounded scores as JSON instead of the report. --metrics chooses them."},
           force_option()}),
      .run = evaluate};
}

}  // namespace lexgrid
