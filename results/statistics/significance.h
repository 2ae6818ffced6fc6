#pragma once

#include <span>
#include <vector>

#include "metrics/resampling.h"
#include "results/selection/system.h"

namespace lexgrid {

enum class PairedTest { randomisation, bootstrap };

struct Testing {
  PairedTest test = PairedTest::randomisation;
  Resampling resampling;

  const char* test_name() const { return test == PairedTest::bootstrap ? "bootstrap" : "randomisation"; }
};

/// A system less a baseline, on one metric.
struct Difference {
  Estimate estimate;
  /// The chosen test's p-value after Holm's correction.
  double adjusted_p = 1;
  /// Instances.
  std::size_t wins = 0;
  std::size_t ties = 0;
  std::size_t losses = 0;
};

/// For each metric, each of the others' difference from the baseline. All are testable and on the same data. The
/// correction is over the others, for each metric apart.
std::vector<std::vector<Difference>> test_against(const RunReader& reader, const ScoredSystem& baseline,
                                                  std::span<const ScoredSystem* const> others,
                                                  std::span<const Metric> metrics, const Testing& testing);

/// Sentences on why so many tests against the baseline may mislead: too few sentences, or too few resamples.
std::vector<std::string> doubts_about(const RunReader& reader, const ScoredSystem& baseline, std::size_t tests,
                                      const Testing& testing);

}  // namespace lexgrid
