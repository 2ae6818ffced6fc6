#pragma once

#include <span>
#include <vector>

#include "models/masked_model.h"
#include "strategies/context/context_strategy.h"
#include "strategies/generation/generator.h"

namespace lexgrid {

/// A masked model that fills the slot in the prompts of a context strategy. The context must outlive it.
class MaskedGenerator : public Generator {
 public:
  MaskedGenerator(MaskedModel model, ContextStrategy& context) : model_(std::move(model)), context_(context) {}

  void prepare(std::span<const Instance> instances) override { context_.prepare(instances); }

  void load() override { model_.load(); }

  std::vector<Proposal> propose(std::span<const Instance> instances, std::size_t count,
                                const Progress& progress) override {
    return propose_and_score(instances, count, progress, {});
  }

  std::vector<Proposal> propose_and_score(std::span<const Instance> instances, std::size_t count,
                                          const Progress& progress,
                                          std::span<const std::vector<std::string>> words) override {
    std::vector<Prompt> prompts;
    prompts.reserve(instances.size());
    for (const Instance& instance : instances) prompts.push_back(context_.prompt(instance));
    std::vector<Proposal> proposals = model_.predict(prompts, count, progress, words);
    for (std::size_t i = 0; i < proposals.size(); ++i) proposals[i].target_pieces = model_.target_pieces(instances[i]);
    return proposals;
  }

 private:
  MaskedModel model_;
  ContextStrategy& context_;
};

}  // namespace lexgrid
