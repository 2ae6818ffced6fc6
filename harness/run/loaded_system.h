#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "harness/plan/plan.h"
#include "harness/run/pass_runner.h"
#include "strategies/system.h"

namespace lexgrid {

/// The system of a plan's only cell, which keeps its models loaded and answers any instances in that cell's language.
/// The plan and the runtime must outlive it.
class LoadedSystem {
 public:
  using Visit = std::function<void(const Instance& instance, std::vector<std::string> words)>;

  /// Trains whatever the system needs. Throws where the cell cannot run.
  LoadedSystem(const Plan& plan, Runtime& runtime);

  /// Visits each instance in order, as soon as its words are ranked. A system with a file of lists answers only the
  /// plan's own dataset, and only as a whole.
  void answer(std::span<const Instance> instances, const Visit& visit);

 private:
  std::vector<const Pass*> passes_;
  PassRunner runner_;
  System system_;
};

}  // namespace lexgrid
