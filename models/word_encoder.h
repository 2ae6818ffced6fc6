#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/runtime.h"
#include "models/tokenizers/tokenizer.h"

namespace lexgrid {

/// A masked model's view of words in their sentences. It loads and runs no layer above the last that is asked for.
class WordEncoder {
 public:
  using Sentence = std::vector<std::string>;
  /// Gets the states of one word's first piece and of its last, side by side.
  using Visit = std::function<void(std::size_t sentence, std::size_t word, std::span<const float> states)>;

  /// A piece's state is the mean over these layers, counted from 1.
  WordEncoder(const std::filesystem::path& folder, std::size_t first_layer, std::size_t last_layer,
              const ComputeOptions& options);

  /// Visits every word in order. A sentence too long for the model is read in parts.
  void encode(std::span<const Sentence> sentences, const Visit& visit) const;

 private:
  EncoderConfig config_;
  Tokenizer tokenizer_;
  std::unique_ptr<MaskedNetwork> network_;
  std::size_t first_layer_;
  std::size_t batch_tokens_;
};

}  // namespace lexgrid
