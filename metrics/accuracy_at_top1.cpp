#include <algorithm>

#include "metrics/metric.h"

namespace lexgrid {
namespace {

double top_word_found_at(const Judgement& judgement, std::size_t k) {
  return std::ranges::count(judgement.first(k), Mark::top_hit) > 0 ? 1.0 : 0.0;
}

}  // namespace

const MetricFamily accuracy_at_top1{
    "Accuracy@", "@top1", "1 if a gold word tied for the most votes is among the first K.", top_word_found_at};

}  // namespace lexgrid
