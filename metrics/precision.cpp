#include "metrics/metric.h"

namespace lexgrid {
namespace {

double precision_at(const Judgement& judgement, std::size_t k) {
  const std::size_t given = judgement.first(k).size();
  return given == 0 ? 0.0 : static_cast<double>(judgement.hits_in_first(k)) / static_cast<double>(given);
}

double hits_out_of_k(const Judgement& judgement, std::size_t k) {
  return static_cast<double>(judgement.hits_in_first(k)) / static_cast<double>(k);
}

}  // namespace

const MetricFamily precision_at_k{
    "Precision@", "", "The hits among the first K, divided by the predictions actually given there.", precision_at};

const MetricFamily lexsubgen_precision{"P@", "", "The hits among the first K, divided by K.", hits_out_of_k};

}  // namespace lexgrid
