#include "core/registry.h"
#include "strategies/features/feature.h"
#include "strategies/outside/function.h"
#include "strategies/outside/program.h"

namespace lexgrid {
namespace {

/// Its answers are cached by the whole request, since the method may compare the words with one another.
template <typename Method>
class OutsideFeature : public Feature {
 public:
  OutsideFeature(const Parameters& parameters, Runtime& runtime) : method_("feature", parameters, runtime) {}

  FeatureTable describe(const Pool& pool) override { return {{"", method_.ask_for_scores(pool.instance, pool.words)}}; }

 private:
  Method method_;
};

}  // namespace

Component<Feature> program_feature() {
  return declare<Feature, OutsideFeature<OutsideProgram>>({
      .name = "program",
      .help = "Your own program, which answers JSON Lines with a score for each word.",
      .parameters = OutsideProgram::parameters(),
      .needs_span = false,
  });
}

Component<Feature> function_feature() {
  return declare<Feature, OutsideFeature<OutsideFunction>>(OutsideFunction::info());
}

}  // namespace lexgrid
