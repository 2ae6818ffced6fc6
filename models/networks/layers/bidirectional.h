#pragma once

#include <cstddef>
#include <span>

#include "models/networks/backend.h"
#include "models/networks/layers/transformer.h"

namespace lexgrid {

/// Runs an encoder in which each token sees its whole sequence, as far as `last_layer`. Returns a row for each token of
/// a slot: the mean of the outputs of the layers from `first_layer` to `last_layer`, which are counted from 1. The
/// output of the model's last layer is taken after the final norm.
at::Tensor bidirectional_states(const Transformer& encoder, std::span<const MaskedSequence> batch,
                                std::size_t first_layer, std::size_t last_layer);

}  // namespace lexgrid
