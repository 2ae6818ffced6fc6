#include "metrics/metric.h"

namespace lexgrid {
namespace {

double average_precision_at(const Judgement& judgement, std::size_t k) {
  double sum = 0;
  double hits = 0;
  double place = 0;
  for (const Mark mark : judgement.first(k)) {
    // A miss adds 0, since a branch on the mark could not be predicted.
    const double hit = static_cast<int>(mark != Mark::miss);
    hits += hit;
    sum += hit * hits / ++place;
  }
  return sum / static_cast<double>(k);
}

}  // namespace

const MetricFamily average_precision{
    "MAP@", "", "The sum of the precision at each hit among the first K, divided by K.", average_precision_at};

}  // namespace lexgrid
