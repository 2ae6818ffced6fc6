#include "metrics/official_report.h"

#include <algorithm>

#include <fmt/format.h>

#include "metrics/conventions.h"

namespace lexgrid {

std::string official_report(const ReportFiles& files, std::span<const Judgement> judgements) {
  const auto value = [&](std::string_view metric) {
    return official_number(mean_score(parse_metric(metric), judgements));
  };
  std::string report = fmt::format(
      "=========   EVALUATION config.=========\n"
      "GOLD file = {}\nPREDICTION LABELS file = {}\nOUTPUT file = {}\n"
      "===============   RESULTS  =============\n"
      "MAP@1/Potential@1/Precision@1 = {}\n\n",
      files.gold, files.predictions, files.output, value("ACC@1"));
  for (const char* family : {"MAP", "Potential"}) {
    for (const int k : {3, 5, 10}) {
      const std::string metric = fmt::format("{}@{}", family, k);
      report += fmt::format("{} = {}\n", metric, value(metric));
    }
    report += '\n';
  }
  for (const int k : {1, 2, 3}) {
    report += fmt::format("Accuracy@{}@top_gold_1 = {}\n", k, value(fmt::format("Accuracy@{}@top1", k)));
  }
  return report + "\n________________________________\n";
}

std::string percentage_report(std::span<const Metric> metrics, std::span<const Judgement> judgements) {
  std::string report;
  for (const Metric& metric : metrics) {
    const auto counted =
        std::ranges::count_if(judgements, [&](const Judgement& one) { return metric.weight(one) > 0; });
    const bool leaves_some_out = metric.k == 0 && counted < std::ssize(judgements);
    report += fmt::format("{} = {:.2f}{}\n", metric.name,
                          100 * official_score(mean_score(metric, judgements), ScoringRule::ls07),
                          leaves_some_out ? fmt::format(" (over {} of {} instances)", counted, judgements.size()) : "");
  }
  return report;
}

std::string official_number(double score) {
  std::string text = fmt::format("{:.4f}", floor_score(score));
  while (text.ends_with('0') && !text.ends_with(".0")) text.pop_back();
  return text;
}

}  // namespace lexgrid
