#pragma once

#include <functional>
#include <string>

#include "models/networks/architectures/architecture.h"

namespace lexgrid {

/// The model types of one kind, as in "a, b and c".
std::string model_types(ModelKind kind);

/// Such as "a causal model".
std::string name_of(ModelKind kind);

/// Whether the configuration says what the model is, by `model_type` or by `architectures`.
bool names_architecture(const ConfigFile& file);

/// The kind of the architecture that the configuration names. Any other counts as masked.
ModelKind model_kind(const ConfigFile& file);

using HasTensor = std::function<bool(const std::string& name)>;

// These throw ConfigError for an architecture that is unknown or of the wrong kind, and for whatever the layers would
// not compute exactly.

/// `has_tensor` is asked only where the configuration does not name its architecture.
EncoderConfig encoder_config(const ConfigFile& file, const HasTensor& has_tensor = {});
TextConfig text_config(const ConfigFile& file);

}  // namespace lexgrid
