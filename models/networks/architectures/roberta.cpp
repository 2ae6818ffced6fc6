#include "models/networks/architectures/architecture.h"

namespace lexgrid {
namespace {

/// RoBERTa, XLM-RoBERTa and CamemBERT, which have BERT's layers.
EncoderConfig roberta_config(const ConfigFile& file) {
  EncoderConfig config = bert_config(file);
  config.architecture = "RoBERTa";
  config.first_position = std::int64_t{file.integer_or("pad_token_id", 1)} + 1;

  config.prefix = "roberta.";
  // The head uses GELU whatever the layers use.
  config.head = {.dense = "lm_head.dense",
                 .activation = Activation::gelu,
                 .norm = "lm_head.layer_norm",
                 .matrix = "lm_head.decoder.weight",
                 .bias = {"lm_head.decoder.bias", "lm_head.bias"}};
  config.prompts.injection = {.slot = InjectionHabits::Slot::mask, .by_cosine = true, .temperature = 0.025};

  const bool multilingual = file.integer("vocab_size") > 100'000;
  if (config.layers == 24) config.bert_score_layer = 17;
  if (config.layers == 12 && !multilingual) config.bert_score_layer = 10;
  return config;
}

}  // namespace

Architecture roberta_architecture() {
  return {ModelKind::masked, {"roberta", "xlm-roberta", "camembert"}, roberta_config};
}

}  // namespace lexgrid
