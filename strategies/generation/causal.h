#pragma once

#include <span>
#include <utility>
#include <vector>

#include "models/generation/causal_model.h"
#include "strategies/context/context_strategy.h"
#include "strategies/generation/generator.h"

namespace lexgrid {

/// A causal model that goes on from the prompts of a context strategy. The context must outlive it.
class CausalGenerator : public Generator {
 public:
  CausalGenerator(CausalModel model, ContextStrategy& context) : model_(std::move(model)), context_(context) {}

  void prepare(std::span<const Instance> instances) override { context_.prepare(instances); }

  void load() override { model_.load(); }

  std::vector<Proposal> propose(std::span<const Instance> instances, std::size_t count,
                                const Progress& progress) override {
    std::vector<Proposal> proposals;
    for (const Instance& instance : instances) {
      proposals.push_back(model_.propose(context_.prompt(instance), count));
      progress(proposals.size());
    }
    return proposals;
  }

 private:
  CausalModel model_;
  ContextStrategy& context_;
};

}  // namespace lexgrid
