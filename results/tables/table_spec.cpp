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
  return rules.size() == 1 ? *rules.begin() : ScoringRule::tsar;
}

TableSpec for_runs(TableSpec spec, std::span<const StoredRun> runs) {
  if (spec.metrics.empty()) spec.metrics = default_metrics(shared_rule(runs), spec.use);
  if (spec.best_first && spec.order.empty()) spec.order = {{spec.metrics.front(), {}, true}};
  const std::set<ScoringRule> rules = rules_of(runs);
  if (!spec.style.is_rounding_chosen && !rules.empty() && std::ranges::all_of(rules, is_substitution))
    spec.style.rounding = Style::Rounding::nearest;
  return spec;
}

}  // namespace lexgrid
