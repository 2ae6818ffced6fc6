#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <ATen/core/Tensor.h>

#include "models/networks/layers/transformer.h"
#include "models/networks/placement.h"

namespace lexgrid {

/// A view of consecutive rows as one sequence of the shape {1, heads, length, width of a head}.
at::Tensor by_head(const at::Tensor& rows, std::int64_t start, std::int64_t length, std::int64_t heads);

/// Which keys each query of a packed batch sees. It is made once for a batch, and serves every layer.
class AttentionPattern {
 public:
  /// So many consecutive queries attend to so many consecutive keys.
  struct Sequence {
    std::int64_t queries = 0;
    std::int64_t keys = 0;
    /// Booleans on the CPU, with a row for each query and a column for each key. Undefined where all see all.
    at::Tensor visible;
  };

  AttentionPattern() = default;
  AttentionPattern(std::vector<Sequence> sequences, const Placement& placement);

  /// Scaled dot-product attention. Where keys and values are narrower than queries, neighbouring heads share them.
  at::Tensor operator()(const at::Tensor& queries, const at::Tensor& keys, const at::Tensor& values,
                        std::int64_t heads) const;

 private:
  at::Tensor with_kernels(const at::Tensor& queries, const at::Tensor& keys, const at::Tensor& values,
                          std::int64_t heads) const;
  at::Tensor padded(const at::Tensor& queries, const at::Tensor& keys, const at::Tensor& values,
                    std::int64_t heads) const;

  std::vector<Sequence> sequences_;
  const CpuKernels* kernels_ = nullptr;
  // Without kernels, sequences are padded to one length. These are the rows that make up the padded queries and keys,
  // the padded queries that are real, and the mask of the shape {sequences, 1, queries or 1, keys}.
  at::Tensor query_rows_;
  at::Tensor key_rows_;
  at::Tensor real_queries_;
  at::Tensor visible_;
};

/// The patterns of one batch for the layers without and with a sliding window.
struct WindowedAttention {
  AttentionPattern whole;
  /// Empty where the window hides nothing.
  std::optional<AttentionPattern> near;

  at::Tensor operator()(const AttentionBlock& block, const at::Tensor& queries, const at::Tensor& keys,
                        const at::Tensor& values) const {
    return (block.has_window && near ? *near : whole)(queries, keys, values, block.heads);
  }
};

}  // namespace lexgrid
