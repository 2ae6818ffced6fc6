#include "core/registry.h"
#include "strategies/context/context_strategy.h"

namespace lexgrid {
namespace {

class Injection : public ContextStrategy {
 public:
  explicit Injection(const Parameters& parameters) : temperature_(parameters.get<double>("temperature")) {}

  Prompt prompt(const Instance& instance) override {
    Prompt prompt = masked_sentence(instance);
    prompt.injection = {instance.spelling(), temperature_};
    return prompt;
  }

 private:
  double temperature_;
};

}  // namespace

Component<ContextStrategy> injection_context() {
  return declare<ContextStrategy, Injection>({
      .name = "injection",
      .version = 1,
      .help = "The sentence alone, favouring words whose embeddings are near the target's (LexSubGen's +emb).",
      .parameters = {{.name = "temperature",
                      .default_value = 0.0,
                      .help =
                          "A lower temperature favours near words more. 0 takes the default for the model's family.",
                      .most = 1000}},
  });
}

}  // namespace lexgrid
