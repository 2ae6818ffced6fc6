#include "core/registry.h"
#include "strategies/context/context_strategy.h"

namespace lexgrid {
namespace {

class None : public ContextStrategy {
 public:
  Prompt prompt(const Instance& instance) override { return masked_sentence(instance); }
};

}  // namespace

Component<ContextStrategy> none_context() {
  return declare<ContextStrategy, None>({.name = "none", .version = 1, .help = "The masked sentence alone."});
}

}  // namespace lexgrid
