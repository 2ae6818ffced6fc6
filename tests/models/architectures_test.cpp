#include <nlohmann/json.hpp>

#include "models/checkpoints/encoder_config.h"
#include "models/checkpoints/text_config.h"
#include "tests/support/helpers.h"

namespace lexgrid::test {
namespace {

class Architectures : public testing::Test {
 protected:
  /// A small RoBERTa, with these values changed.
  EncoderConfig roberta(const nlohmann::json& changes) const {
    nlohmann::json config{{"model_type", "roberta"}, {"num_hidden_layers", 12}, {"num_attention_heads", 2},
                          {"hidden_size", 8},        {"intermediate_size", 16}, {"vocab_size", 100}};
    config.update(changes);
    return read_encoder_config(folder.write("config.json", config.dump()));
  }

  std::string error_with(const nlohmann::json& changes) const {
    return error_of([&] { roberta(changes); });
  }

  TextConfig writer(const std::string& type) const {
    nlohmann::json config{{"model_type", type}, {"d_model", 8}, {"vocab_size", 100}, {"max_position_embeddings", 40}};
    for (const std::string side : {"encoder", "decoder"})
      config[side + "_layers"] = config[side + "_attention_heads"] = config[side + "_ffn_dim"] = 2;
    return read_text_config(folder.write("config.json", config.dump()));
  }

  /// A small Llama, with these values changed. Null removes a key.
  TextConfig llama(const nlohmann::json& changes) const {
    nlohmann::json config{{"model_type", "llama"}, {"num_hidden_layers", 2},  {"num_attention_heads", 4},
                          {"hidden_size", 16},     {"intermediate_size", 16}, {"vocab_size", 100}};
    config.merge_patch(changes);
    return read_text_config(folder.write("config.json", config.dump()));
  }

  std::string llama_error_with(const char* changes) const {
    return error_of([&] { llama(nlohmann::json::parse(changes)); });
  }

  TemporaryFolder folder;
};

TEST_F(Architectures, RobertasPositionsStartAfterItsPaddingToken) {
  EXPECT_EQ(roberta({{"max_position_embeddings", 514}}).max_tokens(), 512);
  EXPECT_EQ(roberta({{"pad_token_id", nullptr}}).first_position, 2);
  EXPECT_EQ(roberta({{"pad_token_id", 0}}).first_position, 1);
  EXPECT_EQ(roberta({{"model_type", "bert"}}).first_position, 0);
}

TEST_F(Architectures, RobertasHeadAloneIgnoresTheActivationOfItsLayers) {
  EXPECT_EQ(roberta({{"hidden_act", "relu"}}).activation, Activation::relu);
  EXPECT_EQ(roberta({{"hidden_act", "relu"}}).head.activation, Activation::gelu);
  EXPECT_EQ(roberta({{"hidden_act", "relu"}, {"model_type", "bert"}}).head.activation, Activation::relu);
}

TEST_F(Architectures, RobertaHasItsOwnLayersForBertScore) {
  EXPECT_EQ(roberta({{"num_hidden_layers", 12}}).bert_score_layer, 10);
  EXPECT_EQ(roberta({{"num_hidden_layers", 24}, {"vocab_size", 250'002}}).bert_score_layer, 17);
  EXPECT_EQ(roberta({{"vocab_size", 250'002}}).bert_score_layer, std::nullopt);
}

TEST_F(Architectures, ModelsThatRewriteTakeAsManyTokensAsTheyDeclare) {
  for (const char* type : {"bart", "pegasus", "m2m_100"}) {
    EXPECT_EQ(writer(type).encoder.value_or(TransformerConfig()).max_tokens(), 40) << type;
    EXPECT_EQ(writer(type).decoder.max_tokens(), 40) << type;
  }
  EXPECT_EQ(writer("bart").opening, 0);
  EXPECT_EQ(writer("pegasus").opening, std::nullopt);
}

TEST_F(Architectures, ADecoderIsToldByItsClassButNeverByItsTensors) {
  EXPECT_TRUE(llama({{"model_type", nullptr}, {"architectures", {"Qwen2ForCausalLM"}}}).decoder.biases.query_key_value);
  EXPECT_FALSE(
      llama({{"model_type", nullptr}, {"architectures", {"LlamaForCausalLM"}}}).decoder.biases.query_key_value);
  EXPECT_THAT(llama_error_with(R"({"model_type": null, "architectures": ["Qwen2MoeForCausalLM"]})"),
              HasSubstr("the architecture 'Qwen2MoeForCausalLM' is not supported"));
  EXPECT_THAT(llama_error_with(R"({"model_type": null})"), HasSubstr("it has no 'model_type' and no 'architectures'"));
}

TEST_F(Architectures, WhatALlamaWouldNotComputeExactlyIsRefused) {
  EXPECT_THAT(llama_error_with(R"({"rope_scaling": {"type": "longrope"}})"), HasSubstr("'longrope' is not supported"));
  EXPECT_THAT(llama_error_with(R"({"rope_scaling": {"type": "linear", "factor": 0}})"),
              HasSubstr("describe no positions"));
  EXPECT_THAT(llama_error_with(R"({"partial_rotary_factor": 0.5})"), HasSubstr("on a part of each head"));
  EXPECT_THAT(llama_error_with(R"({"quantization_config": {"bits": 4}})"), HasSubstr("quantized checkpoints"));
  EXPECT_THAT(llama_error_with(R"({"num_key_value_heads": 3})"), HasSubstr("no working decoder"));
  EXPECT_THAT(llama_error_with(R"({"num_attention_heads": 0})"), HasSubstr("heads of an even width"));
}

TEST_F(Architectures, AFaultyConfigurationIsNamedWithItsFault) {
  EXPECT_THAT(error_with({{"model_type", "gpt2"}}),
              AllOf(HasSubstr("config.json: the architecture 'gpt2' is not supported"), HasSubstr("modernbert"),
                    HasSubstr("{program: "), HasSubstr("{chat: ")));
  EXPECT_THAT(error_with({{"model_type", "distilbert"}}), HasSubstr("the key 'n_layers' is missing"));
  for (const nlohmann::json& width : nlohmann::json::array({"8", 8.5, 1e30, nullptr, {8, 8}}))
    EXPECT_THAT(error_with({{"hidden_size", width}}), HasSubstr("'hidden_size' must be a whole number")) << width;
  EXPECT_THAT(error_with({{"num_attention_heads", 3}}), HasSubstr("these sizes describe no working encoder"));
  EXPECT_THAT(error_with({{"num_attention_heads", 0}}), HasSubstr("these sizes describe no working encoder"));
  EXPECT_THAT(error_with({{"is_decoder", true}}), HasSubstr("the model is a decoder"));
  EXPECT_THAT(error_with({{"position_embedding_type", "relative_key"}}), HasSubstr("'relative_key' are not supported"));
}

}  // namespace
}  // namespace lexgrid::test
