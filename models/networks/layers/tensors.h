#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <ATen/core/Tensor.h>

#include "models/networks/backend.h"

// These carry values between tensors and the standard containers.
namespace lexgrid {

/// The tensor itself where it has the type already.
inline at::Tensor in_type(const at::Tensor& tensor, at::ScalarType type) {
  return tensor.scalar_type() == type ? tensor : tensor.to(type);
}

/// Sends a tensor of the CPU's to the device. The copy does not block, so that a GPU's queue stays full.
at::Tensor sent_to(at::Device device, const at::Tensor& tensor);

/// Likewise for numbers.
at::Tensor indices_on(at::Device device, const std::vector<std::int64_t>& numbers);

/// A copy of these rows of the matrix. Layers call index_select instead, with indices that were sent before them.
at::Tensor rows_of(const at::Tensor& matrix, const std::vector<std::int64_t>& rows);

/// Throws for NaN, which a ranker would take for a tie.
std::vector<float> to_vector(const at::Tensor& tensor);

/// The highest scores of each row, best first. Ties go to the lower id.
std::vector<std::vector<ScoredToken>> best_tokens(const at::Tensor& scores, std::size_t count);

}  // namespace lexgrid
