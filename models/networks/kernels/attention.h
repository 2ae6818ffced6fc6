#pragma once

#include "models/networks/kernels/float_product.h"

namespace lexgrid {
namespace {

template <Index... Lane>
Ints lane_numbers(std::integer_sequence<Index, Lane...> /*lanes*/) {
  return Ints{Lane...};
}

/// Turns some rows of scores into weights that lack their divisors, and fills those in. A row has room for whole
/// vectors of any set.
template <Index Rows>
void exponentiate(Strided<float> scores, Index count, float scale, float* divisors) {
  const Index padded = round_up(count, most_lanes);
  const auto at_key = [&](Index key) {
    Several<Rows> loaded;
#pragma GCC unroll 8
    for (Index row = 0; row < Rows; ++row) {
      const Floats own = load(scores.data + row * scores.stride + key);
      loaded.vectors[row] =
          lane_numbers(EachLane()) < static_cast<std::int32_t>(count - key) ? own : all(-__builtin_inff());
    }
    return loaded;
  };
  Several<Rows> shifts = at_key(0);
  for (Index key = lanes; key < padded; key += lanes) shifts = shifts.map(larger_of, at_key(key));
  shifts = shifts.map([](Floats largest) { return all(largest_of(largest)); });
  RowSum sums[Rows];  // NOLINT(modernize-avoid-c-arrays)
  for (Index key = 0; key < padded; key += lanes) {
    const auto weights =
        power_of_two(at_key(key).map([&](Floats score, Floats shift) { return (score - shift) * scale; }, shifts));
#pragma GCC unroll 8
    for (Index row = 0; row < Rows; ++row) {
      store(scores.data + row * scores.stride + key, weights.vectors[row]);
      sums[row].add(key, weights.vectors[row]);
    }
  }
  for (Index row = 0; row < Rows; ++row) divisors[row] = sums[row].total();
}

/// Does the same under a mask. Hidden keys weigh exactly nothing, and the weights are added in their order, so the
/// places of the hidden keys do not even affect the rounding.
template <Index Rows>
void exponentiate_visible(Strided<const std::uint8_t> mask, Strided<float> scores, Index count, float scale,
                          float* divisors) {
  const auto set_hidden = [&](float value) {
    for (Index row = 0; row < Rows; ++row) {
      float* __restrict const own = scores.data + row * scores.stride;
      const std::uint8_t* __restrict const visible = mask.data + row * mask.stride;
      for (Index key = 0; key < count; ++key) own[key] = visible[key] != 0 ? own[key] : value;
    }
  };
  set_hidden(-__builtin_inff());
  exponentiate<Rows>(scores, count, scale, divisors);
  set_hidden(0);
  float sums[Rows]{};  // NOLINT(modernize-avoid-c-arrays)
  for (Index key = 0; key < count; ++key) {
    for (Index row = 0; row < Rows; ++row) sums[row] += scores.data[row * scores.stride + key];
  }
  std::memcpy(divisors, sums, sizeof sums);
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
    with_constant<tile_rows>(rows, [&](auto own) {
      constexpr Index taken = decltype(own)::value;
      if (head.visible.data == nullptr) return exponentiate<taken>({scores, count}, head.key_count, scale, divisors);
      exponentiate_visible<taken>({head.visible.data + first * head.visible.stride, head.visible.stride},
                                  {scores, count}, head.key_count, scale, divisors);
    });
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
