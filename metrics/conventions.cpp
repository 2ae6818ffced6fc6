#include "metrics/conventions.h"

#include <array>
#include <cmath>

namespace lexgrid {
namespace {

/// By MetricUse.
using MetricNames = std::array<std::string_view, 6>;

constexpr MetricNames of_simplification{"official", "ACC@1,MAP@3,Potential@3", "ACC@1", "MAP@3", "Potential@10", "all"};

constexpr MetricNames of_ls07{"GAP,P@1,P@3,R@10,best,best-mode,oot,oot-mode",    "GAP,P@1,R@10", "GAP", "P@3", "R@10",
                              "all,GAP,P@1,P@3,R@10,best,best-mode,oot,oot-mode"};

constexpr MetricNames of_swords{"Lenient-F@10,Lenient-Fc@10,Strict-F@10,Strict-Fc@10,GAP",
                                "Lenient-F@10,Strict-F@10,GAP",
                                "Lenient-F@10",
                                "Strict-R@10",
                                "Strict-F@10",
                                "all,Lenient-F@10,Lenient-Fc@10,Strict-F@10,Strict-Fc@10,GAP"};

}  // namespace

std::vector<Metric> default_metrics(ScoringRule rule, MetricUse use) {
  const MetricNames& of_substitution = rule == ScoringRule::ls07 ? of_ls07 : of_swords;
  return parse_metrics((is_substitution(rule) ? of_substitution : of_simplification).at(static_cast<std::size_t>(use)));
}

double official_score(double score, ScoringRule rule) {
  return is_substitution(rule) ? std::round(score * 10000) / 10000 : floor_score(score);
}

}  // namespace lexgrid
