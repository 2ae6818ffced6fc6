#pragma once

#include "models/networks/kernels/float_product.h"

namespace lexgrid {
namespace {

/// Turns scores into weights that lack their divisor, which it returns. The row has room for whole vectors of any set.
inline float exponentiate(float* scores, Index count, float scale) {
  const Index padded = round_up(count, most_lanes);
  for (Index key = count; key < padded; ++key) scores[key] = -__builtin_inff();
  Floats largest = load(scores);
  for (Index key = lanes; key < padded; key += lanes) largest = larger_of(largest, load(scores + key));
  const float shift = largest_of(largest);
  RowSum sum;
  for (Index key = 0; key < padded; key += lanes) {
    const Floats weights = power_of_two((load(scores + key) - shift) * scale);
    store(scores + key, weights);
    sum.add(key, weights);
  }
  return sum.total();
}

/// Does the same for some rows of a head with a mask, and fills in their divisors. Hidden keys weigh exactly nothing,
/// and the weights are added in their order, so the places of the hidden keys do not even affect the rounding.
inline void exponentiate_visible(const Attention& head, Index first_query, Index rows, Strided<float> scores,
                                 float scale, float* divisors) {
  for (Index row = 0; row < rows; ++row) {
    float* __restrict const own = scores.data + row * scores.stride;
    // As bytes, the mask lets the compiler use vectors.
    const auto* __restrict const visible =
        reinterpret_cast<const std::uint8_t*>(head.visible.data + (first_query + row) * head.visible.stride);
    for (Index key = 0; key < head.key_count; ++key) own[key] = visible[key] != 0 ? own[key] : -__builtin_inff();
    exponentiate(own, head.key_count, scale);
    for (Index key = 0; key < head.key_count; ++key) own[key] = visible[key] != 0 ? own[key] : 0;
  }
  with_constant<tile_rows>(rows, [&](auto count) {
    float sums[decltype(count)::value]{};  // NOLINT(modernize-avoid-c-arrays)
    for (Index key = 0; key < head.key_count; ++key) {
      for (Index row = 0; row < decltype(count)::value; ++row) sums[row] += scores.data[row * scores.stride + key];
    }
    std::memcpy(divisors, sums, sizeof sums);
  });
}

inline void pack_values(const Attention& head, float* packed) {
  for (Index column = 0; column < head.width; column += panel) {
    const Index taken = smaller(panel, head.width - column);
    for (Index key = 0; key < head.key_count; ++key, packed += panel) {
      const float* values = head.values.data + key * head.values.stride + column;
      if (taken == panel) {
        std::memcpy(packed, values, panel * sizeof(float));
      } else {
        for (Index place = 0; place < panel; ++place) packed[place] = place < taken ? values[place] : 0;
      }
    }
  }
}

constexpr float zeros[panel]{};  // NOLINT(modernize-avoid-c-arrays)

/// output = input · panel, for no more vectors of the panel than hold `columns`.
inline void multiply_corner(Index rows, Index columns, Strided<const float> input, const float* weights, Index depth,
                            Strided<float> output) {
  with_constant<panel_vectors>((columns + lanes - 1) / lanes, [&](auto vectors) {
    multiply_rows<Layout::strided, decltype(vectors)::value>(rows, input, weights, depth, {zeros, 0}, output, weights);
  });
}

inline void attend(const Attention& head) {
  const Index count = round_up(head.key_count, panel < most_lanes ? most_lanes : panel);
  const Index width = round_up(head.width, panel);
  auto* const keys = static_cast<float*>(thread_scratch(4 * (2 * count * width + tile_rows * (count + width + 1))));
  float* const values = keys + count * width;
  float* const scores = values + count * width;
  float* const gathered = scores + tile_rows * count;
  float* const divisors = gathered + tile_rows * width;
  for (Index key = 0; key < head.key_count; key += panel) {
    pack_panel({head.keys.data + key * head.keys.stride, head.keys.stride}, smaller(panel, head.key_count - key),
               head.width, keys + key * head.width);
  }
  pack_values(head, values);

  const float scale = log2_e / __builtin_sqrtf(static_cast<float>(head.width));
  for (Index first = 0; first < head.query_count; first += tile_rows) {
    const Index rows = smaller(tile_rows, head.query_count - first);
    for (Index key = 0; key < head.key_count; key += panel) {
      multiply_corner(rows, head.key_count - key,
                      {head.queries.data + first * head.queries.stride, head.queries.stride}, keys + key * head.width,
                      head.width, {scores + key, count});
    }
    if (head.visible.data != nullptr) {
      exponentiate_visible(head, first, rows, {scores, count}, scale, divisors);
    } else {
      for (Index row = 0; row < rows; ++row) divisors[row] = exponentiate(scores + row * count, head.key_count, scale);
    }
    for (Index column = 0; column < width; column += panel) {
      multiply_corner(rows, head.width - column, {scores, count}, values + column * head.key_count, head.key_count,
                      {gathered + column, width});
    }
    for (Index row = 0; row < rows; ++row) {
      float* output = head.output.data + (first + row) * head.output.stride;
      const float share = 1 / divisors[row];
      for (Index column = 0; column < head.width; ++column) output[column] = gathered[row * width + column] * share;
    }
  }
}

}  // namespace
}  // namespace lexgrid
