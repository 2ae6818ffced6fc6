#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "results/tables/table_spec.h"

namespace lexgrid {

/// A table's tests against its baseline, which is found anew on each dataset.
class BaselineMarks {
 public:
  /// No tests.
  BaselineMarks() = default;
  /// Throws where several of the systems on one dataset fit the baseline's description.
  BaselineMarks(const RunReader& reader, std::span<const ScoredSystem* const> systems, const TableSpec& spec);

  /// `metric` is a place among the spec's.
  void mark(const ScoredSystem& system, std::size_t metric, Entry& entry) const;
  Caveats caveats_for(const ScoredSystem& system) const;
  const std::vector<std::string>& notes() const { return notes_; }
  /// For the signature. Empty where no dataset has the baseline.
  const std::string& method() const { return method_; }

 private:
  void test(const RunReader& reader, std::span<const ScoredSystem* const> systems, const TableSpec& spec);

  double alpha_ = 0;
  std::string method_;
  std::vector<std::string> notes_;
  // By their runs, since one that two experiments share is one hypothesis.
  std::set<std::string> baselines_;
  std::map<std::string, std::vector<double>> p_values_;
};

}  // namespace lexgrid
