#pragma once

#include "models/networks/kernels/vectors.h"

namespace lexgrid {
namespace {

constexpr Index tile_rows = 6;
/// So much of the depth is taken at once that a block of the input stays in the second cache.
constexpr Index depth_step = 512;

inline void pack_panel(Strided<const float> weights, Index rows, Index depth, float* packed) {
  for (Index step = 0; step < depth; ++step, packed += panel) {
    for (Index row = 0; row < rows; ++row) packed[row] = weights.data[row * weights.stride + step];
    for (Index row = rows; row < panel; ++row) packed[row] = 0;
  }
}

/// output = start + input · panel, for one tile. It fetches a line of `upcoming` into the cache every four steps.
template <Index Rows>
[[gnu::noinline]] void multiply_tile(Strided<const float> input, const float* weights, Index depth,
                                     Strided<const float> start, Strided<float> output, const float* upcoming) {
  Tile<Floats, Rows> tile;
  tile.each([&](Floats& sum, Index row, Index column) { sum = load(start.data + row * start.stride + column); });
  const auto add = [&](Index step) {
    tile.each([&](Floats& sum, Index row, Index column) {
      sum += input.data[row * input.stride + step] * load(weights + step * panel + column);
    });
  };
  Index step = 0;
  for (; step + 4 <= depth; step += 4) {
    __builtin_prefetch(upcoming + step * 4, 0, 2);
#pragma GCC unroll 4
    for (Index within = 0; within < 4; ++within) add(step + within);
  }
  for (; step < depth; ++step) add(step);
  tile.each(
      [&](const Floats& sum, Index row, Index column) { store(output.data + row * output.stride + column, sum); });
}

inline void multiply_rows(Index rows, Strided<const float> input, const float* weights, Index depth,
                          Strided<const float> start, Strided<float> output, const float* upcoming) {
  with_rows<tile_rows>(
      rows, [&](auto count) { multiply_tile<decltype(count)::value>(input, weights, depth, start, output, upcoming); });
}

inline void multiply(const Product& product, const float* panels, const Block& block) {
  const Index parts = (product.depth + depth_step - 1) / depth_step;
  const Index end_row = block.first_row + block.rows;
  const Index end_column = block.first_column + block.columns;
  for (Index part = 0; part < parts; ++part) {
    const Index first = product.depth * part / parts;
    const Index depth = product.depth * (part + 1) / parts - first;
    for (Index column = block.first_column; column < end_column; column += panel) {
      const float* weights = panels + column * product.depth + first * panel;
      // The tiles of one panel share the fetching of the next.
      const float* next = column + panel < end_column ? weights + panel * product.depth : weights;
      for (Index row = block.first_row, tile = 0; row < end_row; row += tile_rows, ++tile) {
        const Index rows = smaller(tile_rows, end_row - row);
        float* output = product.output + row * product.columns + column;
        multiply_rows(rows, {product.input.data + row * product.input.stride + first, product.input.stride}, weights,
                      depth, {part == 0 ? product.bias + column : output, part == 0 ? 0 : product.columns},
                      {output, product.columns}, next + tile % (panel / 4) * depth * 4);
        if (part + 1 == parts) finish(product, row, rows, column);
      }
    }
  }
}

}  // namespace
}  // namespace lexgrid
