#pragma once

#include <string>
#include <vector>

#include "models/networks/backend.h"

namespace lexgrid {

/// What a family calls the parts of its encoder in a checkpoint.
struct EncoderNames {
  std::string prefix;
  std::string words = "embeddings.word_embeddings.weight";
  /// Followed by the layer's number, a full stop, and one of the next eight.
  std::string layer = "encoder.layer.";
  std::string query = "attention.self.query";
  std::string key = "attention.self.key";
  std::string value = "attention.self.value";
  std::string attention_output = "attention.output.dense";
  std::string attention_norm = "attention.output.LayerNorm";
  std::string expand = "intermediate.dense";
  std::string contract = "output.dense";
  std::string output_norm = "output.LayerNorm";
  std::string head;
  std::string head_norm;
  std::string output_matrix;
  /// Any one of these.
  std::vector<std::string> output_bias;
};

inline EncoderNames encoder_names(EncoderConfig::Family family) {
  if (family == EncoderConfig::Family::bert) {
    return {.prefix = "bert.",
            .head = "cls.predictions.transform.dense",
            .head_norm = "cls.predictions.transform.LayerNorm",
            .output_matrix = "cls.predictions.decoder.weight",
            .output_bias = {"cls.predictions.decoder.bias", "cls.predictions.bias"}};
  }
  if (family == EncoderConfig::Family::roberta) {
    return {.prefix = "roberta.",
            .head = "lm_head.dense",
            .head_norm = "lm_head.layer_norm",
            .output_matrix = "lm_head.decoder.weight",
            .output_bias = {"lm_head.decoder.bias", "lm_head.bias"}};
  }
  if (family == EncoderConfig::Family::xlnet) {
    return {.prefix = "transformer.",
            .words = "word_embedding.weight",
            .layer = "layer.",
            .output_matrix = "lm_loss.weight",
            .output_bias = {"lm_loss.bias"}};
  }
  return {.prefix = "distilbert.",
          .layer = "transformer.layer.",
          .query = "attention.q_lin",
          .key = "attention.k_lin",
          .value = "attention.v_lin",
          .attention_output = "attention.out_lin",
          .attention_norm = "sa_layer_norm",
          .expand = "ffn.lin1",
          .contract = "ffn.lin2",
          .output_norm = "output_layer_norm",
          .head = "vocab_transform",
          .head_norm = "vocab_layer_norm",
          .output_matrix = "vocab_projector.weight",
          .output_bias = {"vocab_projector.bias"}};
}

}  // namespace lexgrid
