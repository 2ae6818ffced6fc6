#pragma once

#include <cstdint>

// The inner loops of the networks on a CPU, for one thread. They are compiled once for each instruction set. A row's
// result never depends on the other rows, or on how the work is divided.
namespace lexgrid {

enum class Activation { none, gelu, gelu_tanh, relu, silu };

/// Rows that lie `stride` values apart.
template <typename Value>
struct Strided {
  Value* data = nullptr;
  std::int64_t stride = 0;
};

/// output = activation(input · weightsᵀ + bias) + residual. The weights lie in panels: CpuKernels::panel columns for
/// each step of the depth, then the next panel. `columns` is a whole number of panels.
struct Product {
  std::int64_t depth = 0;
  std::int64_t columns = 0;
  const float* bias = nullptr;
  Activation activation = Activation::none;
  /// Null for none. Like the output, it has `columns` values a row.
  const float* residual = nullptr;
  float* output = nullptr;
  /// How many of the last columns only fill up a panel. What the output has there afterwards is undefined.
  std::int64_t spare_columns = 0;
};

/// The part of a product that one call computes.
struct Block {
  std::int64_t first_row = 0;
  std::int64_t rows = 0;
  std::int64_t first_column = 0;
  std::int64_t columns = 0;
};

struct Int8Weights {
  /// How many steps of `fine` make one of `panels`.
  static constexpr float fineness = 256;

  /// Here a step of the depth is four inputs, whose bytes stand together for each column.
  const std::int8_t* panels = nullptr;
  /// In panels too, with one input for a step. Outliers are multiplied by these.
  const std::int16_t* fine = nullptr;
  // For each column: the value of 1, and the sum of its bytes.
  const float* scales = nullptr;
  const float* sums = nullptr;
};

/// The start of a row of the input in int8. Its levels follow at `levels_at`, and then its outliers.
struct QuantisedRow {
  static constexpr std::int64_t levels_at = 64;

  /// An input that stands far out from its row, and is multiplied as a float.
  struct Outlier {
    std::int32_t input = 0;
    float value = 0;
  };

  // value = lowest + level × step
  float lowest = 0;
  float step = 0;
  /// NaN for a row that is not finite, so that the damage shows. Otherwise 0.
  float damage = 0;
  std::int32_t outliers = 0;
};

/// One head of one sequence.
struct Attention {
  Strided<const float> queries;
  Strided<const float> keys;
  Strided<const float> values;
  Strided<float> output;
  std::int64_t query_count = 0;
  std::int64_t key_count = 0;
  std::int64_t width = 0;
  /// Which keys each query sees, or null for all. A query's result is the same whatever other keys lie between its own.
  Strided<const std::uint8_t> visible;
};

/// One row of a layer normalisation.
struct Normalization {
  const float* input = nullptr;
  const float* scale = nullptr;
  const float* shift = nullptr;
  float* output = nullptr;
  std::int64_t width = 0;
  float epsilon = 0;
  /// False for RMSNorm, which does not subtract the mean.
  bool centered = true;
};

/// Gives memory that lasts until the thread asks again.
void* thread_scratch(std::int64_t bytes);

struct CpuKernels {
  /// The columns of a panel.
  std::int64_t panel = 0;
  /// The most rows that a block should have.
  std::int64_t block_rows = 0;
  /// Packs up to `panel` rows of a weight matrix into one panel, padded with zeros.
  void (*pack)(Strided<const float> weights, std::int64_t rows, std::int64_t depth, float* panel) = nullptr;
  void (*multiply)(const Product& product, Strided<const float> input, const float* panels,
                   const Block& block) = nullptr;
  /// The size of a QuantisedRow with all that follows it.
  std::int64_t (*quantised_bytes)(std::int64_t depth) = nullptr;
  void (*quantise)(const float* values, std::int64_t depth, std::uint8_t* row) = nullptr;
  void (*multiply_int8)(const Product& product, Strided<const std::uint8_t> quantised, const Int8Weights& weights,
                        const Block& block) = nullptr;
  /// A step of the depth is two inputs, so the depth must be even. Null in all sets but `bf16_kernels`.
  void (*multiply_bf16)(const Product& product, Strided<const std::uint16_t> input, const std::uint16_t* panels,
                        const Block& block) = nullptr;
  void (*attend)(const Attention& head) = nullptr;
  void (*normalize)(const Normalization& row) = nullptr;
};

extern const CpuKernels portable_kernels;
extern const CpuKernels avx2_kernels;
extern const CpuKernels avx512_kernels;
extern const CpuKernels bf16_kernels;

// These fuse no multiplication with an addition, and so give the same bits as one another. int8 needs that, since
// quantising magnifies the least difference.
extern const CpuKernels portable_exact_kernels;
extern const CpuKernels avx2_exact_kernels;
extern const CpuKernels avx512_exact_kernels;
extern const CpuKernels vnni_exact_kernels;

}  // namespace lexgrid
