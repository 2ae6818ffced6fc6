#include <iostream>

#include "metrics/judgement.h"
#include "metrics/metric.h"

int main() {  // NOLINT(bugprone-exception-escape)
  const lexgrid::Gold gold({{"big", 3}, {"huge", 1}}, "vast");
  const std::vector<std::string> predictions{"wide", "big", "huge"};
  const lexgrid::Judgement judgement = lexgrid::judge(predictions, "vast", gold);
  for (const lexgrid::Metric& metric : lexgrid::official_metrics())
    std::cout << metric.name << ' ' << lexgrid::floor_score(metric.score(judgement)) << '\n';
}
