#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <utility>

#include "models/networks/kernels/kernels.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

// Arithmetic on the widest vectors of the instruction set being compiled for. All in these headers is local to that
// translation unit, and uses no library function: the linker could give another set's copy of one to the whole program.
namespace lexgrid {
namespace {

using Index = std::int64_t;

#if defined(__AVX512F__) || defined(KERNELS_WIDEST)
constexpr Index lanes = 16;
constexpr Index panel_vectors = 4;
#elif defined(__AVX2__)
constexpr Index lanes = 8;
constexpr Index panel_vectors = 2;
#else
constexpr Index lanes = 4;
constexpr Index panel_vectors = 2;
#endif
constexpr Index panel = lanes * panel_vectors;

using Floats [[gnu::vector_size(lanes * 4)]] = float;
using Ints [[gnu::vector_size(lanes * 4)]] = std::int32_t;

constexpr Index smaller(Index one, Index other) {
  return one < other ? one : other;
}

constexpr Index round_up(Index count, Index step) {
  return (count + step - 1) / step * step;
}

template <typename Vector = Floats>
Vector load(const void* values) {
  Vector vector;
  std::memcpy(&vector, values, sizeof vector);
  return vector;
}

inline void store(float* values, Floats vector) {
  std::memcpy(values, &vector, sizeof vector);
}

inline Floats all(float value) {
  return value - Floats{};
}

/// Both give `other` where it is NaN.
inline Floats larger_of(Floats one, Floats other) {
  return one > other ? one : other;
}
inline Floats smaller_of(Floats one, Floats other) {
  return one < other ? one : other;
}

inline Floats magnitude(Floats values) {
  return reinterpret_cast<Floats>(reinterpret_cast<Ints>(values) & 0x7FFFFFFF);
}

using EachLane = std::make_integer_sequence<Index, lanes>;

/// Places count through `one`, then `other`.
template <Index... Place>
Floats shuffled(Floats one, Floats other) {
#ifdef __clang__
  return __builtin_shufflevector(one, other, Place...);
#else
  return __builtin_shuffle(one, other, Ints{Place...});
#endif
}

/// Exchanges neighbouring runs of `Run` lanes.
template <Index Run, Index... Lane>
Floats swapped(Floats values, std::integer_sequence<Index, Lane...> /*lanes*/) {
  return shuffled<(Lane ^ Run)...>(values, values);
}

template <Index Run = lanes / 2>
float sum_of(Floats values) {
  if constexpr (Run == 0) {
    return values[0];
  } else {
    return sum_of<Run / 2>(values + swapped<Run>(values, EachLane()));
  }
}

/// The most lanes that any instruction set has.
constexpr Index most_lanes = 16;

/// A sum of a row's values whose order of additions is the same for any number of lanes.
class RowSum {
 public:
  /// For the vector that starts at this place of the row.
  void add(Index place, Floats values) { parts_[place % most_lanes / lanes] += values; }

  float total() {
    for (Index half = most_lanes / lanes / 2; half > 0; half /= 2) {
      for (Index part = 0; part < half; ++part) parts_[part] += parts_[part + half];
    }
    return sum_of(parts_[0]);
  }

 private:
  Floats parts_[most_lanes / lanes]{};  // NOLINT(modernize-avoid-c-arrays)
};

template <Index Run = lanes / 2>
float largest_of(Floats values) {
  if constexpr (Run == 0) {
    return values[0];
  } else {
    return largest_of<Run / 2>(larger_of(swapped<Run>(values, EachLane()), values));
  }
}

/// Transposes a square of `lanes` vectors, by exchanging ever smaller squares across its diagonal.
template <Index Run = lanes / 2, Index... Lane>
[[gnu::always_inline]] inline void transpose(Floats* rows, std::integer_sequence<Index, Lane...> each_lane) {
#pragma GCC unroll 16
  for (Index row = 0; row < lanes; ++row) {
    if ((row & Run) != 0) continue;
    const Floats upper = rows[row];
    const Floats lower = rows[row + Run];
    rows[row] = shuffled<((Lane & Run) == 0 ? Lane : lanes + Lane - Run)...>(upper, lower);
    rows[row + Run] = shuffled<((Lane & Run) == 0 ? Lane + Run : lanes + Lane)...>(upper, lower);
  }
  if constexpr (Run > 1) transpose<Run / 2>(rows, each_lane);
}

/// Vectors that go through the same steps side by side. A long chain of steps on one would leave the processor idle.
template <Index Count>
struct Several {
  Floats vectors[Count];  // NOLINT(modernize-avoid-c-arrays)

  /// Applies `step` to each vector, together with its partner in each of the others.
  template <typename Step, typename... Others>
  [[gnu::always_inline]] Several map(const Step& step, const Others&... others) const {
    Several results;
#pragma GCC unroll 8
    for (Index i = 0; i < Count; ++i) results.vectors[i] = step(vectors[i], others.vectors[i]...);
    return results;
  }
};

/// The coefficients start with that of the highest power.
template <Index Count, typename... Rest>
[[gnu::always_inline]] inline Several<Count> polynomial(const Several<Count>& at, float first, Rest... rest) {
  Several<Count> sum = at.map([&](Floats /*at*/) { return all(first); });
  const auto add = [&](float next) {
    sum = sum.map([&](Floats so_far, Floats value) { return so_far * value + next; }, at);
  };
  (add(rest), ...);
  return sum;
}

/// Within 1e-7 in proportion, for exponents from -100 to 100. It stays at those ends beyond them.
template <Index Count>
[[gnu::always_inline]] inline Several<Count> power_of_two(const Several<Count>& unbounded) {
  const auto exponents = unbounded.map([](Floats value) { return smaller_of(all(100), larger_of(all(-100), value)); });
  // A sum with this has no bits for a fraction, so its lowest are the rounded exponent.
  constexpr float shifter = 0x1.8p23F;
  const auto fractions = exponents.map([](Floats exponent) { return exponent - (exponent + shifter - shifter); });
  const auto of_fractions = polynomial(fractions, 1.53533474e-4F, 1.33988855e-3F, 9.61843785e-3F, 5.55033237e-2F,
                                       0.240226477F, 0.693147182F, 1.F);  // NOLINT(*-std-numbers)
  const auto scaled = [](Floats of_fraction, Floats exponent) {
    return of_fraction * reinterpret_cast<Floats>((reinterpret_cast<Ints>(exponent + shifter) + 127) << 23);
  };
  return of_fractions.map(scaled, exponents);
}

constexpr float log2_e = 1.44269504F;  // NOLINT(*-std-numbers)

template <Index Count>
[[gnu::always_inline]] inline Several<Count> activate(const Several<Count>& inputs, Activation activation) {
  if (activation == Activation::none) return inputs;
  if (activation == Activation::relu) return inputs.map([](Floats input) { return larger_of(Floats{}, input); });
  if (activation != Activation::gelu) {
    const auto exponents = inputs.map([&](Floats input) {
      if (activation == Activation::silu) return -log2_e * input;
      return -2 * 0.797884561F * log2_e * input * (1 + 0.044715F * input * input);
    });
    return inputs.map([](Floats input, Floats power) { return input / (1 + power); }, power_of_two(exponents));
  }
  // A minimax fit of log₂ of the normal distribution's tail from 0 to 6, which leaves GELU within 2e-8.
  const auto sizes = inputs.map([](Floats input) { return smaller_of(all(6), magnitude(input)); });
  const auto tails = power_of_two(polynomial(sizes, -2.33479795e-6F, 3.37359743e-5F, -1.61285003e-4F, -1.91724845e-4F,
                                             7.12689245e-3F, -5.25336303e-2F, -0.459198266F, -1.151106F, -1.F));
  return inputs.map([](Floats input, Floats size, Floats tail) { return larger_of(Floats{}, input) - size * tail; },
                    sizes, tails);
}

template <Index Count>
struct Constant {
  static constexpr Index value = Count;
};

/// Calls `work` with `count`, from 1 to `Most`, as a Constant.
template <Index Most, typename Work>
void with_constant(Index count, const Work& work) {
  if constexpr (Most > 1) {
    if (count < Most) return with_constant<Most - 1>(count, work);
  }
  work(Constant<Most>());
}

/// Some rows of one panel's columns, or of its first vectors, held in registers.
template <typename Vector, Index Rows, Index Vectors = panel_vectors>
struct Tile {
  Vector sums[Rows][Vectors];  // NOLINT(modernize-avoid-c-arrays)

  /// Calls `work` with each sum, its row and its first column.
  template <typename Work>
  [[gnu::always_inline]] void each(const Work& work) {
#pragma GCC unroll 8
    for (Index row = 0; row < Rows; ++row) {
#pragma GCC unroll 4
      for (Index part = 0; part < Vectors; ++part) work(sums[row][part], row, part * lanes);
    }
  }
};

/// One row of a panel's columns.
using PanelRow = Several<panel_vectors>;

[[gnu::always_inline]] inline PanelRow load_panel_row(const float* values) {
  PanelRow row;
#pragma GCC unroll 4
  for (Index part = 0; part < panel_vectors; ++part) row.vectors[part] = load(values + part * lanes);
  return row;
}

[[gnu::always_inline]] inline void store_panel_row(float* values, const PanelRow& row) {
#pragma GCC unroll 4
  for (Index part = 0; part < panel_vectors; ++part) store(values + part * lanes, row.vectors[part]);
}

/// Applies the activation and the residual to the tile at this place of the output, while it is in the nearest cache.
inline void finish(const Product& product, Index place, Index rows) {
  if (product.activation == Activation::none && product.residual == nullptr) return;
  const auto sum = [](Floats value, Floats added) { return value + added; };
  for (Index row = 0; row < rows; ++row, place += product.columns) {
    PanelRow values = activate(load_panel_row(product.output + place), product.activation);
    if (product.residual != nullptr) values = values.map(sum, load_panel_row(product.residual + place));
    store_panel_row(product.output + place, values);
  }
}

}  // namespace
}  // namespace lexgrid
