#include <filesystem>

#include <fmt/ranges.h>

#include "core/suggest.h"
#include "core/text.h"
#include "core/text_file.h"
#include "datasets/catalogue.h"
#include "datasets/submission.h"
#include "harness/cli/output.h"
#include "metrics/metric.h"
#include "metrics/official_report.h"

namespace lexgrid {
namespace {

Dataset read_gold(const std::string& name, const std::string& encoding, Reporter& reporter) {
  if (!std::filesystem::exists(name)) {
    if (name == sample_name) return parse_dataset(sample_text(), name, {}, reporter);
    const auto entry = find_in_catalogue(name);
    if (entry && entry->format) return read_dataset(fetch(*entry, reporter), *entry->format, reporter);
    if (name.find_first_of("./") == std::string::npos)
      throw Error("{}", unknown_name("file or dataset", name, dataset_names()));
  }
  Dataset gold = read_dataset(name, {.encoding = encoding}, reporter);
  if (!gold.has_gold()) throw Error("{} has no gold: its rows end at the target", name);
  check_scorable(gold, name, reporter);
  return gold;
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

int evaluate(const Arguments& arguments, Reporter& reporter) {
  const bool writes_file = arguments.has("output_file");
  const ReportFiles files{arguments.text("gold_file"), arguments.text("predictions_file"),
                          writes_file ? arguments.text("output_file") : ""};
  refuse_overwriting_input(files);
  const auto metrics = arguments.has("metrics") ? parse_metrics(arguments.text("metrics")) : std::vector<Metric>();

  const std::string& encoding = arguments.text("encoding");
  const Dataset gold = read_gold(files.gold, encoding, reporter);
  const auto rows = parse_rows(read_rows_text(files.predictions, encoding), files.predictions, WordKind::predictions);
  const PairingOptions pairing{files.gold, files.predictions, arguments.has("missing-as-zero"),
                               arguments.has("ignore-unknown")};

  std::vector<Judgement> judgements;
  for (const auto& [place, words, is_missing] : pair_with_gold(gold, rows, pairing, reporter)) {
    judgements.push_back(judge(words, gold.instances[place].target, gold.gold[place]));
    if (arguments.has("verbose")) print_instance(gold.instances[place], gold.gold[place], words, gold.lines[place]);
  }
  std::string report = official_report(files, judgements);
  for (const Metric& metric : metrics)
    report += fmt::format("{} = {}\n", metric.name, official_number(mean_score(metric, judgements)));
  fmt::print("{}", report);
  if (writes_file) write_output(files.output, report);
  return 0;
}

}  // namespace

Command evaluate_command() {
  return {.name = "evaluate",
          .summary = "Score a predictions file as the TSAR-2022 organisers' script does.",
          .example = "--gold_file tsar2022-en-test --predictions_file mine.tsv",
          .options = {{"gold_file", "FILE", "The gold, or the name of a dataset such as tsar2022-en-test."},
                      {"predictions_file", "FILE", "Rows of a sentence, its target, and words from best to worst."},
                      {"output_file", "FILE", "Write the report here as well."},
                      {"verbose", "", "Show each row's predictions with their gold votes."},
                      {"metrics", "LIST",
                       "Add these below the report: names split by commas, or all for the extended leaderboard's 51."},
                      {"missing-as-zero", "", "Count a gold row that has no prediction as zero."},
                      {"ignore-unknown", "", "Ignore a prediction that has no gold row."},
                      {"encoding", "NAME", "The encoding of both files.", "utf-8"}},
          .run = evaluate};
}

}  // namespace lexgrid
