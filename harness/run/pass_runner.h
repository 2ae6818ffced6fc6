#pragma once

#include <memory>
#include <span>
#include <string>

#include "harness/plan/plan.h"
#include "harness/run/built.h"
#include "harness/run/schedule.h"
#include "harness/run/stage_cache.h"
#include "models/masked_model.h"
#include "strategies/context/context_strategy.h"
#include "strategies/registries.h"

namespace lexgrid {

/// The candidates that a pass keeps, unless a cell takes more.
inline constexpr std::size_t usual_depth = 100;

/// Whether the pass can be had without its model.
bool is_cached(const Pass& pass, const StageCache& cache);

/// The schedule's passes that need their model, in its order.
std::vector<std::size_t> passes_to_compute(const Plan& plan, const Schedule& schedule);

/// Throws where a worker, which uses no network, would need one.
void require_no_network(const Plan& plan);

/// Gives passes from the cache, and computes what it lacks. Holds one model at a time, loaded when first needed.
class PassRunner {
 public:
  explicit PassRunner(Runtime& runtime)
      : cache_(runtime.cache()),
        runtime_(runtime),
        reporter_(runtime.reporter()),
        contexts_(contexts(), runtime),
        generators_(generators(), runtime) {}

  /// Builds its context or its generator, and warns where it cannot.
  void add(const Pass& pass) { pass.is_generator ? generators_.add(*pass.context) : contexts_.add(*pass.context); }

  /// Lets the context gather what the pass's prompts need, unless the pass is cached.
  void prepare(const Pass& pass);
  /// `task` names it in progress reports.
  Generation run(const Pass& pass, const std::string& task);
  /// See Pipeline::scorers.
  std::vector<Generator*> scorers_of(const Plan& plan, const Cell& cell);

  /// Frees the model, unless this pass would use it.
  void keep_model_for(const Pass* next);

 private:
  void gather(const Pass& pass);
  const MaskedModel& model(const Pass& pass);
  std::vector<Proposal> predict(const Pass& pass, std::span<const Instance> instances,
                                const Generator::Progress& progress);
  Generation compute(const Pass& pass, std::size_t start, const std::string& task);

  StageCache cache_;
  Runtime& runtime_;
  Reporter& reporter_;
  Built<ContextStrategy> contexts_;
  Built<Generator> generators_;
  /// The keys of the passes whose contexts are prepared.
  std::set<std::string> gathered_;
  std::unique_ptr<MaskedModel> model_;
  std::string network_;
  std::string digest_;
};

}  // namespace lexgrid
