#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "harness/plan/plan.h"
#include "harness/run/schedule.h"
#include "harness/run/stage_cache.h"

namespace lexgrid {

/// The candidates that a pass keeps, unless a cell takes more.
inline constexpr std::size_t usual_depth = 100;

/// Whether the pass can be had without its model.
bool is_cached(const Pass& pass, const StageCache& cache);

/// Whether its generator has work to do before the pass can be had.
bool needs_computing(const Pass& pass, const StageCache& cache);

/// Returns the schedule's passes that need computing, in its order.
std::vector<std::size_t> passes_to_compute(const Plan& plan, const Schedule& schedule);

/// Throws where a worker, which uses no network, would need one.
void require_no_network(const Plan& plan);

/// Returns what progress reports call a pass over a training set.
inline std::string training_task(const Pass& pass) {
  return "for training (" + pass.label + ')';
}

/// Gives passes from the cache, and computes what it lacks.
class PassRunner {
 public:
  explicit PassRunner(Runtime& runtime) : runtime_(runtime), reporter_(runtime.reporter()), cache_(runtime.cache()) {}

  /// Lets the generator gather what it needs for the pass, unless the pass is cached.
  void prepare(const Pass& pass);
  /// `task` names it in progress reports.
  Generation run(const Pass& pass, const std::string& task);
  /// Runs the pass's generator on any instances, and neither reads nor writes the cache of passes.
  Generation run_on(const Pass& pass, std::span<const Instance> instances);

 private:
  Generator& prepared(const Pass& pass);
  Generation compute(const Pass& pass, std::size_t start, const std::string& task);

  Runtime& runtime_;
  Reporter& reporter_;
  StageCache cache_;
  /// The keys of the passes that their generators are prepared for.
  std::set<std::string> prepared_;
};

}  // namespace lexgrid
