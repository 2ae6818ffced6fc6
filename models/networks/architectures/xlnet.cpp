#include "models/networks/architectures/architecture.h"

namespace lexgrid {
namespace {

// XLNet is poor on short input, so every prompt follows a whole document and the start of another.
constexpr const char* xlnet_document =
    "The ferry to the island leaves twice a day in summer and only once in winter. Most of its passengers are "
    "farmers, teachers and children on their way to school, but in recent years more visitors have come to walk along "
    "the cliffs and watch the birds. The crossing takes about an hour when the sea is calm. Last spring the town "
    "council voted to replace the old boat, which had been in service for nearly forty years. Some people worried that "
    "a larger vessel would bring too many cars, while others said that the shops could not survive without them. After "
    "several long meetings, both sides agreed on a smaller design, and work on it began in the autumn.";
constexpr const char* xlnet_opening =
    "Here is one more piece of writing, which was taken from another page of the collection.";

/// XLNet, without memory or token types.
EncoderConfig xlnet_config(const ConfigFile& file) {
  EncoderConfig config;
  config.architecture = "XLNet";
  config.layers = file.integer("n_layer");
  config.heads = file.integer("n_head");
  config.width = file.integer("d_model");
  config.inner_width = file.integer("d_inner");
  config.activation = file.activation("ff_activation");
  config.norm_epsilon = file.number("layer_norm_eps", 1e-12);
  config.position_encoding = PositionEncoding::relative;
  // XLNet has no limit of its own.
  config.positions = 512;
  if (file.text("attn_type", "bi") != "bi" || file.flag("bi_data", false) || file.integer("clamp_len", -1) > 0 ||
      config.width % 2 != 0) {
    throw ConfigError("XLNet is supported with attn_type 'bi', an even d_model, and neither bi_data nor clamp_len");
  }

  config.prefix = "transformer.";
  config.words = "word_embedding.weight";
  config.query_stream = "mask_emb";
  config.projections_by_head = true;
  config.names = {.layer = "layer.",
                  .self_attention = {"rel_attn.q", "rel_attn.k", "rel_attn.v", "rel_attn.o", "rel_attn.layer_norm",
                                     "rel_attn.r", "rel_attn.r_w_bias", "rel_attn.r_r_bias"},
                  .feed_forward = {"ff.layer_1", "ff.layer_2", "ff.layer_norm"}};
  config.head = {.matrix = "lm_loss.weight", .bias = {"lm_loss.bias"}};
  config.prompts = {.as_sentence = true,
                    .padding = PromptHabits::Padding{xlnet_document, "<eod>", xlnet_opening},
                    .injection = {.slot = InjectionHabits::Slot::first_piece}};
  return config;
}

}  // namespace

Architecture xlnet_architecture() {
  return {ModelKind::masked, {"xlnet"}, xlnet_config};
}

}  // namespace lexgrid
