#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "models/networks/backend.h"

namespace lexgrid {

/// How many weights a network holds, apart from its biases and norms.
struct WeightCounts {
  /// Those of the layers' products, whose size depends on the precision.
  double in_layers = 0;
  /// The embeddings and the output matrix, which are always in fp32.
  double others = 0;

  double bytes_in(const std::string& precision) const;
};

/// Those that a masked network adds as it goes from having `had` layers to having `wanted`. With none, it has no
/// embeddings either.
WeightCounts weights_of(const EncoderConfig& config, std::size_t had, std::size_t wanted);
WeightCounts weights_of(const TextConfig& config);

/// The weights' bytes, with room for a batch and for the tensor that is being read.
double bytes_to_run(const WeightCounts& weights, const std::string& precision);

/// Throws unless the weights fit in `free_bytes`. The message names those of the device's `precisions` that would do.
void require_room(const std::string& model, const WeightCounts& weights, const Processor& processor,
                  std::uint64_t free_bytes, std::span<const std::string> precisions);

}  // namespace lexgrid
