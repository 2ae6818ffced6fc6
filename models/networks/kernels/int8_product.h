#pragma once

#include "models/networks/kernels/narrow_product.h"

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

using Outlier = QuantisedRow::Outlier;

constexpr Index outliers_at(Index depth) {
  return QuantisedRow::levels_at + round_up(depth, most_lanes);
}

/// Each outlier has more than 16 of the row's mean squares, so at most a sixteenth of a row can be outliers.
inline Index quantised_bytes(Index depth) {
  return round_up(outliers_at(depth) + (depth / 16 + 1) * Index{sizeof(Outlier)}, cache_line);
}

/// Calls `work` with each vector of a row and its place. The last is filled up with zeros.
template <typename Work>
[[gnu::always_inline]] inline void each_vector(const float* values, Index count, const Work& work) {
  const Index whole = count / lanes * lanes;
#pragma GCC unroll 4
  for (Index place = 0; place < whole; place += lanes) work(load(values + place), place);
  if (whole == count) return;
  Floats last{};
  std::memcpy(&last, values + whole, (count - whole) * sizeof(float));
  work(last, whole);
}

/// A bit for each lane that exceeds the limit.
inline std::uint64_t lanes_above(Floats values, float limit) {
#if defined(__AVX512F__)
  return _mm512_cmp_ps_mask(__m512(values), __m512(all(limit)), _CMP_GT_OQ);
#elif defined(__AVX2__) && !defined(KERNELS_WIDEST)
  return _mm256_movemask_ps(__m256(values > limit));
#else
  std::uint64_t bits = 0;
  for (Index lane = 0; lane < lanes; ++lane) bits |= std::uint64_t{values[lane] > limit} << lane;
  return bits;
#endif
}

inline Floats without_outliers(Floats values, float limit) {
  return magnitude(values) > limit ? Floats{} : values;
}

/// The ends of a row without its outliers, and how many of those it has.
struct Spread {
  Floats highest{};
  Floats lowest{};
  std::int32_t outliers = 0;
};

/// Also lists the outliers, in their order.
inline Spread measure_spread(const float* values, Index depth, float limit, Outlier* outliers) {
  Spread spread;
  for (Index first = 0; first < depth; first += 64) {
    Floats highest{};
    Floats lowest{};
    std::uint64_t bits = 0;
    each_vector(values + first, smaller(64, depth - first), [&](Floats vector, Index place) {
      bits |= lanes_above(magnitude(vector), limit) << place;
      highest = larger_of(without_outliers(vector, limit), highest);
      lowest = smaller_of(without_outliers(vector, limit), lowest);
    });
    spread.highest = larger_of(highest, spread.highest);
    spread.lowest = smaller_of(lowest, spread.lowest);
    for (; bits != 0; bits &= bits - 1) {
      const Index input = first + __builtin_ctzll(bits);
      outliers[spread.outliers++] = {static_cast<std::int32_t>(input), values[input] / Int8Weights::fineness};
    }
  }
  return spread;
}

/// Zero is one of the levels, so that nothing is left of an outlier.
inline void quantise(const float* values, Index depth, std::uint8_t* row) {
  RowSum squares;
  each_vector(values, depth, [&](Floats vector, Index place) { squares.add(place, vector * vector); });
  const float typical = outlier_ratio * __builtin_sqrtf(squares.total() / static_cast<float>(depth));
  // Below this the squares underflow, and every value could count as an outlier.
  const float limit = typical < 1e-18F ? __builtin_inff() : typical;
  const auto [highest, lowest, outliers] =
      measure_spread(values, depth, limit, reinterpret_cast<Outlier*>(row + outliers_at(depth)));
  const float below = largest_of(-lowest);
  const float range = largest_of(highest) + below;
  const float step = range > 1e-30F && range < 1e30F ? range / (highest_level - 1) : 1;
  const float zero = __builtin_ceilf(below / step);
  const float per_step = 1 / step;
  using Levels [[gnu::vector_size(lanes)]] = std::uint8_t;
  each_vector(values, depth, [&](Floats vector, Index place) {
    const Ints rounded = __builtin_convertvector(without_outliers(vector, limit) * per_step + (zero + 0.5F), Ints);
    const Levels levels = __builtin_convertvector(rounded, Levels);
    // The next row is then on its way from memory while this one is worked on.
    __builtin_prefetch(values + depth + place);
    std::memcpy(row + QuantisedRow::levels_at + place, &levels, sizeof levels);
  });
  const QuantisedRow start{-zero * step, step, 0 * typical, outliers};
  std::memcpy(row, &start, sizeof start);
}

inline Floats load_fine(const std::int16_t* weights) {
#if defined(__AVX512F__)
  const auto widened = Ints(_mm512_maskz_cvtepi16_epi32(0xFFFF, load<__m256i>(weights)));
#elif defined(__AVX2__) && !defined(KERNELS_WIDEST)
  const auto widened = Ints(_mm256_cvtepi16_epi32(load<__m128i>(weights)));
#else
  using Shorts [[gnu::vector_size(lanes * 2)]] = std::int16_t;
  const Ints widened = __builtin_convertvector(load<Shorts>(weights), Ints);
#endif
  return __builtin_convertvector(widened, Floats);
}

inline void multiply_int8(const Product& product, Strided<const std::uint8_t> quantised, const Int8Weights& weights,
                          const Block& block) {
  const auto start_of = [=](Index row) -> const QuantisedRow& {
    return *reinterpret_cast<const QuantisedRow*>(quantised.data + row * quantised.stride);
  };
  const auto outliers_of = [=](Index row) {
    return reinterpret_cast<const Outlier*>(quantised.data + row * quantised.stride + outliers_at(product.depth));
  };
  const auto foresee = [=](Index row, Index column, Upcoming& upcoming) {
    for (Index i = 0; i < start_of(row).outliers; ++i)
      upcoming.add(weights.fine + column * product.depth + outliers_of(row)[i].input * panel, panel * 2);
  };
  const auto with_bias = [=](const Ints* sums, Index row, Index first_column) {
    const QuantisedRow start = start_of(row);
    const Outlier* const outliers = outliers_of(row);
    PanelRow values;
    for (Floats& value : values.vectors) value = all(start.damage);
    for (Index i = 0; i < start.outliers; ++i) {
      const std::int16_t* const fine = weights.fine + first_column * product.depth + outliers[i].input * panel;
      for (Index part = 0; part < panel_vectors; ++part)
        values.vectors[part] += outliers[i].value * load_fine(fine + part * lanes);
    }
    for (Index part = 0; part < panel_vectors; ++part) {
      const Index column = first_column + part * lanes;
      const Floats unscaled = __builtin_convertvector(sums[part], Floats) * start.step +
                              (load(weights.sums + column) * start.lowest + values.vectors[part]);
      values.vectors[part] = unscaled * load(weights.scales + column) + load(product.bias + column);
    }
    return values;
  };
  multiply_narrow<add_products, Ints>(product, {quantised.data + QuantisedRow::levels_at, quantised.stride},
                                      weights.panels, round_up(product.depth, 4) / 4, block, foresee, with_bias);
}

}  // namespace
}  // namespace lexgrid
