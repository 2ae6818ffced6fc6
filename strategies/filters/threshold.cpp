#include <cmath>

#include "core/registry.h"
#include "strategies/filters/filter.h"

namespace lexgrid {
namespace {

class Threshold : public Filter {
 public:
  explicit Threshold(const Parameters& parameters)
      : least_(parameters.get<double>("least")), most_(parameters.get<double>("most")) {}

  CandidateList apply(const Instance& /*instance*/, CandidateList candidates) const override { return candidates; }

  bool keeps(const FeatureTable& table, std::size_t word) const override {
    const double value = table.front().values[word];
    return !std::isnan(value) && (least_ == -unbounded || value >= least_) && (most_ == unbounded || value <= most_);
  }

  static constexpr double unbounded = 1e30;

 private:
  double least_;
  double most_;
};

ParameterSpec bound_parameter(std::string name, double usual, std::string help) {
  return {.name = std::move(name),
          .default_value = usual,
          .help = std::move(help),
          .least = -Threshold::unbounded,
          .most = Threshold::unbounded};
}

}  // namespace

Component<Filter> threshold_filter() {
  return declare<Filter, Threshold>({
      .name = "threshold",
      .help = "Keeps the words for which a feature's value lies between two bounds.",
      .parameters = {{.name = "feature",
                      .default_value = std::string(),
                      .help = "The feature's name, or 'name: column'.",
                      .required = true},
                     bound_parameter("least", -Threshold::unbounded, "The lowest value that is kept."),
                     bound_parameter("most", Threshold::unbounded, "The highest value that is kept.")},
      .needs_span = false,
      .features =
          [](const Parameters& parameters) {
            return std::vector{one_column_of(parameters.get<std::string>("feature"))};
          },
  });
}

}  // namespace lexgrid
