#pragma once

#include <memory>
#include <span>
#include <string>

#include "harness/plan/plan.h"
#include "harness/run/stage_cache.h"
#include "models/masked_model.h"

namespace lexgrid {

/// Whether the pass can be had without its model.
bool is_cached(const Pass& pass, const StageCache& cache);

/// Gives passes from the cache, and computes what it lacks. Holds one model at a time, loaded when first needed.
class PassRunner {
 public:
  PassRunner(StageCache cache, ComputeOptions options, Reporter& reporter)
      : cache_(std::move(cache)), options_(std::move(options)), reporter_(reporter) {}

  /// `task` names it in progress reports.
  Generation run(const Pass& pass, const std::string& task);

 private:
  const MaskedModel& model(const Input& input);
  Generation compute(const Pass& pass, std::size_t start, const std::string& task);

  StageCache cache_;
  ComputeOptions options_;
  Reporter& reporter_;
  std::unique_ptr<MaskedModel> model_;
  std::string model_digest_;
};

}  // namespace lexgrid
