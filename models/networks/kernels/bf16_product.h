#pragma once

#include "models/networks/kernels/narrow_product.h"

#ifdef __AVX512BF16__
namespace lexgrid {
namespace {

/// Adds to each sum the products of its two inputs and two weights.
inline Floats add_bf16_products(Floats sums, Ints inputs, Ints weights) {
  return Floats(_mm512_dpbf16_ps(__m512(sums), __m512bh(inputs), __m512bh(weights)));
}

inline void multiply_bf16(const Product& product, Strided<const std::uint16_t> input, const std::uint16_t* panels,
                          const Block& block) {
  const auto with_bias = [&](const Floats* sums, Index /*row*/, Index column) {
    PanelRow values = load_panel_row(product.bias + column);
    for (Index part = 0; part < panel_vectors; ++part) values.vectors[part] += sums[part];
    return values;
  };
  multiply_narrow<add_bf16_products, Floats>(
      product, {reinterpret_cast<const std::uint8_t*>(input.data), input.stride * 2}, panels, product.depth / 2, block,
      [](auto&&...) {}, with_bias);
}

}  // namespace
}  // namespace lexgrid
#endif
