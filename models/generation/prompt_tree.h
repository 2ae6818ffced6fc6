#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "models/networks/backend.h"

namespace lexgrid {

/// A prompt, and branches that continue it. What a prompt shares with the one before it is not computed again.
class PromptTree {
 public:
  /// A token's number in the tree, and its row in what the next `run` returns.
  struct Place {
    std::int64_t node = 0;
    std::size_t row = 0;
  };

  /// A prompt is read `batch_tokens` at a time.
  PromptTree(std::unique_ptr<Decoder> decoder, std::size_t batch_tokens)
      : decoder_(std::move(decoder)), batch_tokens_(batch_tokens) {}

  /// Drops all branches, and returns the place of the prompt's last token. The prompt must have one.
  Place start(std::span<const TokenId> prompt);
  Place add(std::int64_t parent, TokenId token);
  /// Computes the tokens that have been added since the last call, in one pass. After a failure, call `start`.
  std::unique_ptr<NextTokens> run();

  std::size_t waiting_rows() const { return waiting_rows_; }

 private:
  std::unique_ptr<Decoder> decoder_;
  std::size_t batch_tokens_;
  std::vector<TokenId> prompt_;
  /// How many nodes the decoder has. The prompt's come first.
  std::size_t computed_ = 0;
  std::vector<Decoder::Node> waiting_;
  std::size_t waiting_rows_ = 0;
};

}  // namespace lexgrid
