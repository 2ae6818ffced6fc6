#include "metrics/metric.h"

namespace lexgrid {
namespace {

double potential_at(const Judgement& judgement, std::size_t k) {
  return judgement.hits_in_first(k) > 0 ? 1.0 : 0.0;
}

}  // namespace

const MetricFamily potential{"Potential@", "", "1 if a gold word is among the first K. ACC@1 is Potential@1.",
                             potential_at};

}  // namespace lexgrid
