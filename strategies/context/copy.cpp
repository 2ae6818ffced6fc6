#include "core/registry.h"
#include "strategies/context/context_strategy.h"

namespace lexgrid {
namespace {

class Copy : public ContextStrategy {
 public:
  explicit Copy(const Parameters& parameters)
      : joint_(parameters.get<bool>("separator") ? Prompt::Joint::separator : Prompt::Joint::space) {}

  Prompt prompt(const Instance& instance) override { return masked_sentence(instance, {instance.sentence}, joint_); }

 private:
  Prompt::Joint joint_;
};

}  // namespace

Component<ContextStrategy> copy_context() {
  return declare<ContextStrategy, Copy>({
      .name = "copy",
      .version = 1,
      .help = "The sentence, then its masked copy, in one segment (CENTAL's Copy).",
      .parameters = {{"separator", false, "Put the model's separator between the two."}},
  });
}

}  // namespace lexgrid
