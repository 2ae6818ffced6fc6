#pragma once

#include <string>

#include "models/networks/architectures/config_file.h"
#include "models/networks/architectures/model_config.h"

// An architecture is a function from a `config.json` to plain values, so a run is planned without opening libtorch.
namespace lexgrid {

// Each has a file of its own, and a line in the list in architectures.cpp.
EncoderConfig bert_architecture(const ConfigFile& file);
EncoderConfig roberta_architecture(const ConfigFile& file);
EncoderConfig distilbert_architecture(const ConfigFile& file);
EncoderConfig xlnet_architecture(const ConfigFile& file);
Seq2SeqConfig bart_architecture(const ConfigFile& file);
Seq2SeqConfig pegasus_architecture(const ConfigFile& file);

/// Whether this `model_type` is that of a supported model that writes text.
bool writes_text(const std::string& model_type);

// These choose by `model_type`. They throw ConfigError for whatever the layers would not compute exactly.
EncoderConfig encoder_config(const ConfigFile& file);
Seq2SeqConfig seq2seq_config(const ConfigFile& file);

}  // namespace lexgrid
