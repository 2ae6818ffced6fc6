#include "core/registry.h"
#include "strategies/features/feature.h"
#include "strategies/outside_program.h"

namespace lexgrid {
namespace {

/// Its answers are cached by the whole request, since a program may compare the words with one another.
class ProgramFeature : public Feature {
 public:
  ProgramFeature(const Parameters& parameters, Runtime& runtime) : program_("feature", parameters, runtime) {}

  FeatureTable describe(const Pool& pool) override {
    return {{"", program_.ask_for_scores(pool.instance, pool.words)}};
  }

 private:
  OutsideProgram program_;
};

}  // namespace

Component<Feature> program_feature() {
  return declare<Feature, ProgramFeature>({
      .name = "program",
      .help = "Your own program, which answers JSON Lines with a score for each word.",
      .parameters = OutsideProgram::parameters(),
      .needs_span = false,
  });
}

}  // namespace lexgrid
