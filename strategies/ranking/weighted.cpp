#include <algorithm>
#include <cmath>

#include "core/registry.h"
#include "strategies/ranking/ranker.h"

namespace lexgrid {
namespace {

/// Returns each value's distance from the mean, in standard deviations. A value that is unknown counts as the mean.
std::vector<double> standardized(const std::vector<double>& values) {
  // The wider type holds the squares of any scores that a program may give.
  std::vector<long double> known;
  std::ranges::copy_if(values, std::back_inserter(known), [](double value) { return std::isfinite(value); });
  std::vector<double> scores(values.size());
  if (known.empty() || std::ranges::min(known) == std::ranges::max(known)) return scores;

  const auto count = static_cast<long double>(known.size());
  long double mean = 0;
  for (const long double value : known) mean += value / count;
  long double variance = 0;
  for (const long double value : known) variance += (value - mean) * (value - mean) / count;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (std::isfinite(values[i])) scores[i] = static_cast<double>((values[i] - mean) / std::sqrt(variance));
  }
  return scores;
}

/// Returns the values, with the mean of the others for each that is unknown.
std::vector<double> filled_in(std::vector<double> values) {
  const auto is_unknown = [](double value) { return !std::isfinite(value); };
  const auto known = static_cast<double>(std::ssize(values) - std::ranges::count_if(values, is_unknown));
  double mean = 0;
  for (const double value : values) mean += is_unknown(value) ? 0 : value / known;
  std::ranges::replace_if(values, is_unknown, mean);
  return values;
}

class Weighted : public ScoringRanker {
 public:
  explicit Weighted(const Parameters& parameters)
      : weights_(parameters.get<FeatureWeights>("weights")), standardizes_(parameters.get<bool>("standardize")) {}

 private:
  std::vector<double> scores(const FeatureTable& table) const override {
    std::vector<double> sums(table.front().values.size());
    double largest_weight = 0;
    for (std::size_t column = 0; column < table.size(); ++column) {
      const double weight = weights_[column].second;
      const std::vector<double> values =
          standardizes_ ? standardized(table[column].values) : filled_in(table[column].values);
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += weight * values[i];
      largest_weight = std::max(largest_weight, std::abs(weight));
    }
    // Sums that differ by rounding alone must tie, whatever the scale of the weights.
    const double grain = largest_weight * 1e-12;
    for (double& sum : sums) sum = grain > 0 ? std::round(sum / grain) * grain : 0;
    return sums;
  }

  FeatureWeights weights_;
  bool standardizes_;
};

std::vector<FeatureRequest> weighted_features(const Parameters& parameters) {
  std::vector<FeatureRequest> requests;
  for (const auto& [name, weight] : parameters.get<FeatureWeights>("weights")) requests.push_back(one_column_of(name));
  return requests;
}

}  // namespace

Component<Ranker> weighted_ranker() {
  return declare<Ranker, Weighted>({
      .name = "weighted",
      .help = "Orders by a weighted sum of features, each standardised within its list. Ties keep their order.",
      .parameters = {{.name = "weights",
                      .default_value = FeatureWeights(),
                      .help = "A weight for each feature, or for 'name: column'.",
                      .required = true},
                     {.name = "standardize",
                      .default_value = true,
                      .help = "Standardise each feature first. If false, the raw values are weighed.",
                      .is_off_by_default = true}},
      .needs_span = false,
      .features = weighted_features,
  });
}

}  // namespace lexgrid
