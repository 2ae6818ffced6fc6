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

/// For each system, its score on each metric with the bootstrap's interval. All have scores of their own, on the same
/// data.
std::vector<std::vector<Estimate>> estimate_scores(const RunReader& reader,
                                                   std::span<const ScoredSystem* const> systems,
                                                   std::span<const Metric> metrics, const Resampling& resampling);

/// Sentences on why resampling the system's data may mislead: too few resamples for so many tests, or too few sentences
/// for the bootstrap where that is used.
std::vector<std::string> doubts_about(const RunReader& reader, const ScoredSystem& system, std::size_t tests,
                                      const Resampling& resampling, bool uses_bootstrap);

}  // namespace lexgrid
