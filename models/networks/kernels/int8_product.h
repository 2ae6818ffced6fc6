#pragma once

#include "models/networks/kernels/vectors.h"

// Each row of the input is scaled by itself to 128 levels, since with more the 16-bit sums of AVX2 could overflow. Its
// outliers are taken out first, and multiplied as floats.
namespace lexgrid {
namespace {

constexpr float highest_level = 127;
/// An outlier is this many times its row's root mean square.
constexpr float outlier_ratio = 4;

/// Adds to each sum the products of its four input bytes and four weights.
inline Ints add_products(Ints sums, Ints inputs, Ints weights) {
#if defined(__AVX512VNNI__)
  return Ints(_mm512_dpbusd_epi32(__m512i(sums), __m512i(inputs), __m512i(weights)));
#elif defined(__AVX512BW__)
  return sums + Ints(_mm512_madd_epi16(_mm512_maddubs_epi16(__m512i(inputs), __m512i(weights)), _mm512_set1_epi16(1)));
#elif defined(__AVX2__) && !defined(KERNELS_WIDEST)
  return sums + Ints(_mm256_madd_epi16(_mm256_maddubs_epi16(__m256i(inputs), __m256i(weights)), _mm256_set1_epi16(1)));
#else
  for (int shift = 0; shift < 32; shift += 8) sums += (inputs << shift >> 24) * (weights << shift >> 24);
  return sums;
#endif
}

/// value = lowest + level × step
struct Scaling {
  float lowest = 0;
  float step = 0;
};

/// Copies a row with zeros for its outliers and its padding. `sums` gets the outliers' products with the fine weights.
inline void take_outliers(const Product& product, const Int8Weights& weights, const Block& block, Index row,
                          float* rest, float* sums) {
  const Index padded = round_up(product.depth, lanes);
  store(rest + padded - lanes, Floats{});
  std::memcpy(rest, product.input.data + row * product.input.stride, product.depth * sizeof(float));
  RowSum squares;
  for (Index input = 0; input < padded; input += lanes) squares.add(input, load(rest + input) * load(rest + input));
  const float limit = outlier_ratio * __builtin_sqrtf(squares.total() / static_cast<float>(product.depth));

  // A row that is not finite must stay so, for the damage to show.
  for (Index column = 0; column < block.columns; ++column) sums[column] = 0 * limit;
  constexpr Index group = 16;
  for (Index first = 0; first < product.depth; first += group) {
    int outliers = 0;
    const Index end = smaller(first + group, product.depth);
    if (end == first + group) {
      for (Index place = 0; place < group; ++place) outliers |= __builtin_fabsf(rest[first + place]) > limit ? 1 : 0;
      if (outliers == 0) continue;
    }
    for (Index input = first; input < end; ++input) {
      if (!(__builtin_fabsf(rest[input]) > limit)) continue;
      const float value = rest[input] / Int8Weights::fineness;
      const std::int16_t* fine = weights.fine + input * product.columns + block.first_column;
      for (Index column = 0; column < block.columns; ++column) sums[column] += value * static_cast<float>(fine[column]);
      rest[input] = 0;
    }
  }
}

/// Zero is one of the levels, so that nothing is left of an outlier.
inline Scaling quantise(const float* values, Index count, std::uint8_t* __restrict levels) {
  Floats highest{};
  Floats lowest{};
  for (Index input = 0; input < count; input += lanes) {
    highest = larger_of(load(values + input), highest);
    lowest = smaller_of(load(values + input), lowest);
  }
  const float below = largest_of(-lowest);
  const float range = largest_of(highest) + below;
  const float step = range > 1e-30F && range < 1e30F ? range / (highest_level - 1) : 1;
  const float zero = __builtin_ceilf(below / step);
  const float per_step = 1 / step;
  for (Index input = 0; input < count; ++input) {
    levels[input] = static_cast<std::uint8_t>(static_cast<int>(values[input] * per_step + (zero + 0.5F)));
  }
  return {-zero * step, step};
}

#ifdef __AVX512F__
constexpr Index int8_tile_rows = 6;
#else
constexpr Index int8_tile_rows = 4;
#endif

/// The output holds the outliers' products, and gets the whole product with its bias.
template <Index Rows>
[[gnu::noinline]] void multiply_int8_tile(const Product& product, const Int8Weights& weights, Index first_column,
                                          Strided<const std::uint8_t> levels, const Scaling* scalings, float* output) {
  const Index depth = round_up(product.depth, 4);
  const std::int8_t* packed = weights.panels + first_column * depth;
  Tile<Ints, Rows> tile{};
#pragma GCC unroll 2
  for (Index input = 0; input < depth; input += 4) {
    tile.each([&](Ints& sum, Index row, Index column) {
      sum = add_products(sum, load<std::int32_t>(levels.data + row * levels.stride + input) + Ints{},
                         load<Ints>(packed + input * panel + column * 4));
    });
  }
  tile.each([&](const Ints& sum, Index row, Index within) {
    const Index column = first_column + within;
    float* place = output + row * product.columns + column;
    const Floats unscaled = __builtin_convertvector(sum, Floats) * scalings[row].step +
                            (load(weights.sums + column) * scalings[row].lowest + load(place));
    store(place, unscaled * load(weights.scales + column) + load(product.bias + column));
  });
}

inline void multiply_int8(const Product& product, const Int8Weights& weights, const Block& block) {
  const Index padded = round_up(product.depth, lanes);
  auto* const rest = static_cast<float*>(thread_scratch(padded * 4 + block.rows * (padded + 8)));
  auto* const scalings = reinterpret_cast<Scaling*>(rest + padded);
  auto* const levels = reinterpret_cast<std::uint8_t*>(scalings + block.rows);
  float* const output = product.output + block.first_row * product.columns;
  for (Index row = 0; row < block.rows; ++row) {
    take_outliers(product, weights, block, block.first_row + row, rest,
                  output + row * product.columns + block.first_column);
    scalings[row] = quantise(rest, padded, levels + row * padded);
  }
  for (Index column = block.first_column; column < block.first_column + block.columns; column += panel) {
    for (Index row = 0; row < block.rows; row += int8_tile_rows) {
      const Index rows = smaller(int8_tile_rows, block.rows - row);
      with_constant<int8_tile_rows>(rows, [&](auto count) {
        multiply_int8_tile<decltype(count)::value>(product, weights, column, {levels + row * padded, padded},
                                                   scalings + row, output + row * product.columns);
      });
      finish(product, block.first_row + row, rows, column);
    }
  }
}

}  // namespace
}  // namespace lexgrid
