#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "results/tables/table_spec.h"

namespace lexgrid {

/// A table's tests against its baseline, which is found anew on each dataset. That of the means over datasets is the
/// mean of those.
class BaselineMarks {
 public:
  /// No tests.
  BaselineMarks() = default;
  /// Throws where several of the systems on one dataset fit the baseline's description.
  BaselineMarks(const RunReader& reader, std::span<const ScoredSystem* const> systems, const TableSpec& spec);

  /// `metric` is a place among the spec's.
  void mark(const ScoredSystem& system, std::size_t metric, Entry& entry) const;
  /// Null where the system's data has none.
  const ScoredSystem* baseline_for(const ScoredSystem& system) const;
  bool has_baseline() const { return !baselines_.empty(); }
  bool is_baseline(const ScoredSystem& system) const;
  /// Sentences on what is not tested, and on why the tests may mislead.
  const std::vector<std::string>& warnings() const { return warnings_; }
  /// For the signature. Empty where nothing is tested.
  const std::string& method() const { return method_; }

 private:
  const ScoredSystem* find_baseline(std::span<const ScoredSystem* const> systems, const std::string& reference) const;
  void test(const RunReader& reader, std::span<const ScoredSystem* const> systems, const TableSpec& spec);

  double alpha_ = 0;
  std::string method_;
  std::vector<std::string> warnings_;
  /// By data.
  std::map<std::string, const ScoredSystem*> baselines_;
  /// By their runs, since one that two experiments share is one hypothesis.
  std::map<std::string, std::vector<double>> p_values_;
};

}  // namespace lexgrid
