#include "datasets/submission.h"

#include <algorithm>
#include <unordered_map>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/text.h"

namespace lexgrid {
namespace {

std::string describe_row(const Location& location, const std::string& sentence, const std::string& target) {
  return fmt::format("  {}: '{}' in \"{}\"", location, abbreviate(target), abbreviate(sentence));
}

std::string list_rows(std::vector<std::string> rows) {
  if (constexpr std::size_t most = 20; rows.size() > most) {
    rows[most] = fmt::format("  and {} more", rows.size() - most);
    rows.resize(most + 1);
  }
  return fmt::to_string(fmt::join(rows, "\n"));
}

/// Reports the rows that found no partner: as a warning where `flag` allows them, else as an entry in `errors`.
void report_unpaired(const std::vector<std::string>& rows, std::string_view kind, std::string_view lack, bool allowed,
                     std::string_view flag, std::string_view effect, std::vector<std::string>& errors,
                     Reporter& reporter) {
  if (rows.empty()) return;
  const std::string problem = fmt::format("{} with no {}", counted(rows.size(), kind), lack);
  if (allowed) {
    reporter.warn(fmt::format("{}, {}", problem, effect));
  } else {
    errors.push_back(fmt::format("{} (with {}, such rows are {}):\n{}", problem, flag, effect, list_rows(rows)));
  }
}

}  // namespace

std::vector<Prediction> pair_with_gold(const Dataset& gold, const std::vector<Row>& rows, const PairingOptions& options,
                                       Reporter& reporter) {
  // Instances that differ only in their offset share a key, and are paired in order.
  std::unordered_map<std::string, std::vector<std::size_t>> unpaired;
  for (std::size_t i = 0; i < gold.instances.size(); ++i) {
    unpaired[row_key(gold.instances[i].sentence, gold.instances[i].target)].push_back(i);
  }

  std::vector<Prediction> predictions;
  std::vector<bool> predicted(gold.instances.size());
  std::vector<std::string> unknown;
  for (const Row& row : rows) {
    const Location location{options.predictions_file, row.line};
    auto& instances = unpaired[row_key(row.sentence, row.target)];
    if (instances.empty()) {
      unknown.push_back(describe_row(location, row.sentence, row.target));
      continue;
    }
    if (std::ranges::find(row.words, "") != row.words.end()) {
      reporter.warn(fmt::format("{}: an empty cell between predictions counts as a wrong word", location));
    }
    predictions.push_back({instances.front(), row.words});
    predicted[instances.front()] = true;
    instances.erase(instances.begin());
  }

  std::vector<std::string> missing;
  for (std::size_t i = 0; i < predicted.size(); ++i) {
    if (predicted[i]) continue;
    missing.push_back(
        describe_row({options.gold_file, gold.lines[i]}, gold.instances[i].sentence, gold.instances[i].target));
    predictions.push_back({i, {}});
  }

  std::vector<std::string> errors;
  report_unpaired(missing, "gold row", "prediction", options.missing_as_zero, "--missing-as-zero", "counted as zero",
                  errors, reporter);
  report_unpaired(unknown, "prediction", "gold row", options.ignore_unknown, "--ignore-unknown", "ignored", errors,
                  reporter);
  if (!errors.empty()) throw Error("{}", fmt::join(errors, "\n"));
  return predictions;
}

std::string submission_line(const Instance& instance, const std::vector<std::string>& words) {
  constexpr std::size_t most_words = 10;
  std::string line = instance.sentence + '\t' + instance.target;
  std::size_t written = 0;
  for (const std::string& word : words) {
    if (word != instance.target && written++ < most_words) line += '\t' + word;
  }
  return line + '\n';
}

}  // namespace lexgrid
