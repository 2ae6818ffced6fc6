#pragma once

#include <memory>
#include <span>
#include <string>

#include "harness/plan/plan.h"
#include "harness/run/schedule.h"
#include "harness/run/stage_cache.h"
#include "models/masked_model.h"
#include "strategies/context/context_strategy.h"

namespace lexgrid {

/// Whether the pass can be had without its model.
bool is_cached(const Pass& pass, const StageCache& cache);

/// The schedule's passes that need their model, in its order.
std::vector<std::size_t> passes_to_compute(const Plan& plan, const Schedule& schedule);

/// Gives passes from the cache, and computes what it lacks. Holds one model at a time, loaded when first needed.
class PassRunner {
 public:
  explicit PassRunner(Runtime& runtime)
      : cache_(runtime.cache()), options_(runtime.compute()), reporter_(runtime.reporter()) {}

  /// Lets the context gather what the pass's prompts need, unless the pass is cached.
  void prepare(const Pass& pass, ContextStrategy& context);
  /// `task` names it in progress reports.
  Generation run(const Pass& pass, ContextStrategy& context, const std::string& task);
  /// Frees the model, unless this pass would use it.
  void keep_model_for(const Pass* next);

 private:
  void gather(const Pass& pass, ContextStrategy& context);
  const MaskedModel& model(const Pass& pass);
  Generation compute(const Pass& pass, ContextStrategy& context, std::size_t start, const std::string& task);

  StageCache cache_;
  ComputeOptions options_;
  Reporter& reporter_;
  /// The keys of the passes whose contexts are prepared.
  std::set<std::string> gathered_;
  std::unique_ptr<MaskedModel> model_;
  std::string network_;
};

}  // namespace lexgrid
