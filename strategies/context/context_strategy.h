#pragma once

#include <span>

#include "core/instance.h"
#include "core/prompt.h"

namespace lexgrid {

/// Decides what a masked or a causal model is shown. It knows no tokenizer.
class ContextStrategy {
 public:
  virtual ~ContextStrategy() = default;

  /// Gathers what the prompts of a whole dataset need, before the model loads. Every instance has a span.
  virtual void prepare(std::span<const Instance> /*instances*/) {}

  /// For an instance that was prepared.
  virtual Prompt prompt(const Instance& instance) = 0;
};

/// The sentence with a slot in its target's place, after the given context.
inline Prompt masked_sentence(const Instance& instance, std::vector<std::string> context = {},
                              Prompt::Joint joint = Prompt::Joint::space) {
  return {.context = std::move(context),
          .joint = joint,
          .before_slot = std::string(instance.before()),
          .after_slot = std::string(instance.after()),
          .replaced = instance.spelling(),
          .language = instance.language};
}

}  // namespace lexgrid
