#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "models/networks/layers/options.h"

// All that the program knows of a model's architecture. No other code asks which family a model is of.
namespace lexgrid {

using TokenId = std::int32_t;

enum class ModelKind {
  masked,
  /// A decoder alone, which continues a text.
  causal,
  /// An encoder with a decoder, which writes a text for a text.
  seq2seq
};

/// The layers that turn a masked model's last states into logits, by their names in the checkpoint.
struct HeadConfig {
  /// A dense layer, its activation and a norm come before the output matrix, unless `dense` is empty.
  std::string dense;
  bool dense_has_bias = true;
  Activation activation = Activation::gelu;
  std::string norm;
  std::string matrix;
  /// The checkpoint may have the bias under any of these names. Without any, there is no bias.
  std::vector<std::string> bias;
};

/// How a target is injected into the prediction, which for each family is as LexSubGen does it.
struct InjectionHabits {
  enum class Slot { all_pieces, first_piece, mask };

  /// What the model sees of the target in its slot.
  Slot slot = Slot::all_pieces;
  /// Whether tokens are compared with the target's first piece by the cosine of their rows in the output matrix, rather
  /// than with the mean of its pieces by the product of their embeddings.
  bool by_cosine = false;
  /// What the similarity is divided by, unless the user sets it.
  double temperature = 0.1;
};

struct PromptHabits {
  /// A document, the special token that ends it, and the start of another document.
  struct Padding {
    std::string document;
    std::string end_token;
    std::string opening;
  };

  /// Whether the text around the slot gets a capital at its start and a full stop at its end.
  bool as_sentence = false;
  /// Comes before every prompt, which then goes without the special tokens at its ends.
  std::optional<Padding> padding;
  InjectionHabits injection;
};

/// A masked language model.
struct EncoderConfig : TransformerConfig {
  /// What messages call the architecture.
  std::string architecture;
  std::int64_t vocabulary = 0;
  /// Any name in the checkpoint may start with this.
  std::string prefix;
  /// The name of the word embeddings.
  std::string words;
  /// Whether the output matrix is the word embeddings.
  bool tied = true;
  HeadConfig head;
  /// For a model that predicts with a second stream of attention, the name of that stream's first state. Such a model
  /// fills one mask at a time, and gives no states for words.
  std::string query_stream;
  PromptHabits prompts;
  /// The default layer of the bert-score package, where that is not the usual one for the number of layers.
  std::optional<std::size_t> bert_score_layer;
};

/// A model that writes from left to right. An encoder, if it has one, shares the decoder's word embeddings.
struct TextConfig {
  std::optional<TransformerConfig> encoder;
  TransformerConfig decoder;
  std::int64_t vocabulary = 0;
  /// Any name in the checkpoint may start with this.
  std::string prefix;
  /// The checkpoint may have the word embeddings under any of these names.
  std::vector<std::string> words;
  /// The name of the output matrix. Empty where that is the word embeddings.
  std::string output_matrix;
  /// The name of the logits' bias, which a checkpoint may lack.
  std::string output_bias;
  /// The token that starts the encoder's input, if any does. A causal model reads it in the place of an empty prompt.
  std::optional<TokenId> opening;
  /// What the model writes for the end of a line, if it has a mark for that.
  std::string line_end;
};

}  // namespace lexgrid
