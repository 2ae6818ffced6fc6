#include "models/generation/causal_model.h"

#include <algorithm>

#include "core/error.h"
#include "models/generation/slot.h"
#include "models/generation/word_search.h"
#include "models/model_store.h"
#include "models/tokenizers/prompt_encoding.h"

namespace lexgrid {
namespace {

/// A system may ask one model with several templates in turn, and a sweep with very many, one after another.
constexpr std::size_t most_kept_prompts = 8;

Slot slot_in(LoadedTextModel& model, const Runtime& runtime, const std::string& template_key, const Prompt& prompt) {
  if (!prompt.context.empty() || prompt.injection || prompt.noise)
    throw Error("a causal model takes one text that leads up to the slot, and no {{pair}}");
  auto& trees = model.prompt_trees;
  if (const auto own = std::ranges::find(trees, template_key, [](auto& tree) { return tree.first; });
      own != trees.end()) {
    trees.splice(trees.begin(), trees, own);
  } else {
    if (trees.size() == most_kept_prompts) trees.pop_back();
    trees.emplace_front(template_key, PromptTree(model.network->start({}), runtime.compute().batch_tokens));
  }
  return {model, trees.front().second, prompt};
}

}  // namespace

void CausalModel::load() const {
  model_store(runtime_).text_model(runtime_, model_);
}

Proposal CausalModel::propose(const Prompt& prompt, std::size_t count) const {
  const auto model = model_store(runtime_).text_model(runtime_, model_);
  const Slot slot = slot_in(*model, runtime_, template_key_, prompt);
  return {.prompt = slot.is_shortened() ? spell_out(model->tokenizer, slot.prompt()) : prompt.before_slot,
          .token_ids = slot.prompt(),
          .shortened = slot.is_shortened(),
          .candidates = likeliest_words(slot, count),
          .target_pieces = slot.pieces_of(prompt.replaced).size()};
}

CausalModel::Scores CausalModel::score(const Prompt& prompt, std::span<const std::string> words) const {
  const auto model = model_store(runtime_).text_model(runtime_, model_);
  const Slot slot = slot_in(*model, runtime_, template_key_, prompt);
  return {slot.log_probabilities(words), slot.is_shortened()};
}

}  // namespace lexgrid
