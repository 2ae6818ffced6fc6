#include "models/generation/prompt_tree.h"

#include <algorithm>

namespace lexgrid {

PromptTree::Place PromptTree::start(std::span<const TokenId> prompt) {
  const auto shared = static_cast<std::size_t>(std::ranges::mismatch(prompt, prompt_).in1 - prompt.begin());
  // The last token is always computed, since what follows a node is not kept.
  computed_ = std::min({computed_, shared, prompt.size() - 1});
  decoder_->keep_first(computed_);
  prompt_.assign(prompt.begin(), prompt.end());
  waiting_.clear();
  waiting_rows_ = 0;
  for (std::size_t place = computed_; place + 1 < prompt.size(); ++place) {
    waiting_.push_back({.parent = static_cast<std::int64_t>(place) - 1, .token = prompt[place], .is_asked = false});
    if (waiting_.size() >= batch_tokens_) run();
  }
  return add(std::ssize(prompt) - 2, prompt.back());
}

PromptTree::Place PromptTree::add(std::int64_t parent, TokenId token) {
  waiting_.push_back({.parent = parent, .token = token});
  return {static_cast<std::int64_t>(computed_ + waiting_.size()) - 1, waiting_rows_++};
}

std::unique_ptr<NextTokens> PromptTree::run() {
  auto next = decoder_->extend(waiting_);
  computed_ += waiting_.size();
  waiting_.clear();
  waiting_rows_ = 0;
  return next;
}

}  // namespace lexgrid
