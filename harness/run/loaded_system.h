#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "harness/plan/plan.h"
#include "harness/run/pass_runner.h"
#include "strategies/system.h"

namespace lexgrid {

/// The system of a plan's only cell, which answers any instances in that cell's language.
/// The plan and the runtime must outlive it.
class LoadedSystem {
 public:
  using Visit = std::function<void(const Instance& instance, std::vector<std::string> words)>;
  /// Whether the generators' models stay loaded for later calls, or make room for those of the rankers.
  enum class Models { keep, free_early };

  /// Trains whatever the system needs. Throws where the cell cannot run.
  LoadedSystem(const Plan& plan, Runtime& runtime);

  /// Visits each instance in order, as soon as its words are ranked. A system with a file of lists answers only the
  /// plan's own dataset, and only as a whole.
  void answer(std::span<const Instance> instances, Models models, const Visit& visit);

 private:
  void unload_generators() const;

  std::vector<const Pass*> passes_;
  std::set<std::string> ranking_weights_;
  Runtime& runtime_;
  PassRunner runner_;
  System system_;
};

}  // namespace lexgrid
