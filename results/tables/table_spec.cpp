#include "results/tables/table_spec.h"

#include <algorithm>
#include <set>

namespace lexgrid {
namespace {

std::set<ScoringRule> rules_of(std::span<const StoredRun> runs) {
  std::set<ScoringRule> rules;
  for (const StoredRun& run : runs) {
    if (!run.error) rules.insert(run.rule);
  }
  return rules;
}

}  // namespace

ScoringRule shared_rule(std::span<const StoredRun> runs) {
  const std::set<ScoringRule> rules = rules_of(runs);
  if (rules.size() == 1) return *rules.begin();
  return !rules.empty() && std::ranges::all_of(rules, is_substitution) ? ScoringRule::ls07 : ScoringRule::tsar;
}

TableSpec for_runs(TableSpec spec, std::span<const StoredRun> runs) {
  const std::set<ScoringRule> rules = rules_of(runs);
  if (spec.metrics.empty()) {
    spec.metrics = default_metrics(shared_rule(runs), spec.use);
    for (const ScoringRule rule : rules)
      std::erase_if(spec.metrics, [&](const Metric& metric) { return !metric.is_defined_by(rule); });
  }
  if (spec.best_first && spec.order.empty()) spec.order = {{spec.metrics.front(), {}, true}};
  // Runs of both kinds share TSAR's flooring.
  if (!spec.style.is_rounding_chosen && is_substitution(shared_rule(runs)))
    spec.style.rounding = Style::Rounding::nearest;
  return spec;
}

}  // namespace lexgrid
