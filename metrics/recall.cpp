#include "metrics/metric.h"

namespace lexgrid {
namespace {

double recall_at(const Judgement& judgement, std::size_t k) {
  const std::size_t gold = judgement.gold_size;
  return gold == 0 ? 0.0 : static_cast<double>(judgement.hits_in_first(k)) / static_cast<double>(gold);
}

}  // namespace

const MetricFamily recall{"Recall@", "", "The hits among the first K, divided by the distinct gold words.", recall_at};

const MetricFamily lexsubgen_recall{"R@", "", "LexSubGen's name for Recall@K.", recall_at};

}  // namespace lexgrid
