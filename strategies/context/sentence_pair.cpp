#include "core/registry.h"
#include "strategies/context/context_strategy.h"

namespace lexgrid {
namespace {

class SentencePair : public ContextStrategy {
 public:
  Prompt prompt(const Instance& instance) override {
    return masked_sentence(instance, {instance.sentence}, Prompt::Joint::pair);
  }
};

}  // namespace

Component<ContextStrategy> sentence_pair_context() {
  return declare<ContextStrategy, SentencePair>({
      .name = "sentence_pair",
      .version = 1,
      .help = "The sentence and its masked copy, as the tokenizer encodes a pair.",
  });
}

}  // namespace lexgrid
