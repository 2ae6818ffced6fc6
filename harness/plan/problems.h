#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "harness/plan/plan.h"

namespace lexgrid {

/// Finds why cells cannot run, before any work is done.
class ProblemFinder {
 public:
  /// Adds all the cell's problems to the plan's, and returns the first.
  std::optional<std::string> check(const Cell& cell, Plan& plan);

 private:
  /// Returns empty text where the model can read the dataset's script.
  const std::string& script_problem(const Input& model, const DatasetInput& dataset);

  std::map<std::pair<const Input*, const Input*>, std::string> script_problems_;
};

}  // namespace lexgrid
