#include "core/cache/digest.h"
#include "core/registry.h"
#include "strategies/context/context_strategy.h"

namespace lexgrid {
namespace {

class Lsbert : public ContextStrategy {
 public:
  explicit Lsbert(const Parameters& parameters)
      : share_(parameters.get<double>("masked")), seed_(parameters.count("seed")) {}

  Prompt prompt(const Instance& instance) override {
    Prompt prompt = masked_sentence(instance, {instance.sentence}, Prompt::Joint::pair);
    // An instance is masked alike in any dataset, and at any place in it.
    prompt.noise = {share_, KeyBuilder("masking").add(seed_).add(instance.sentence).add(instance.before()).number()};
    return prompt;
  }

 private:
  double share_;
  std::size_t seed_;
};

}  // namespace

Component<ContextStrategy> lsbert_context() {
  return declare<ContextStrategy, Lsbert>({
      .name = "lsbert",
      .version = 1,
      .help = "A sentence pair in whose first sentence pieces are masked at random, except the target's (LSBert).",
      .parameters = {{.name = "masked",
                      .default_value = 0.5,
                      .help = "The share of the first sentence's pieces that is masked.",
                      .most = 1},
                     {"seed", 1, "The seed that chooses the masked pieces."}},
  });
}

}  // namespace lexgrid
