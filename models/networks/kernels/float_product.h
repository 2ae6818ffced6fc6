#pragma once

#include "models/networks/kernels/vectors.h"

namespace lexgrid {
namespace {

constexpr Index tile_rows = 6;
/// A narrow panel reads the input so often that a copy in the order of reading repays itself.
constexpr bool narrow_panels = panel <= 16;
// So many rows, and so much of the depth, are taken at once that they stay in the second cache.
constexpr Index block_rows = narrow_panels ? 96 : 132;
constexpr Index depth_step = narrow_panels ? 1024 : 512;
/// The steps of the depth that one turn of the inner loop takes.
constexpr Index turn = 4;

/// An interleaved tile has one turn's values of each row, then the next turn's.
enum class Layout { strided, interleaved };

inline void pack_panel(Strided<const float> weights, Index rows, Index depth, float* packed) {
  Index step = 0;
  for (; step + lanes <= depth; step += lanes) {
    for (Index first = 0; first < panel; first += lanes) {
      Floats square[lanes];  // NOLINT(modernize-avoid-c-arrays)
#pragma GCC unroll 16
      for (Index row = 0; row < lanes; ++row)
        square[row] = first + row < rows ? load(weights.data + (first + row) * weights.stride + step) : Floats{};
      transpose(square, EachLane());
#pragma GCC unroll 16
      for (Index row = 0; row < lanes; ++row) store(packed + (step + row) * panel + first, square[row]);
    }
  }
  for (; step < depth; ++step) {
    for (Index row = 0; row < panel; ++row)
      packed[step * panel + row] = row < rows ? weights.data[row * weights.stride + step] : 0;
  }
}

/// Returns tiles whose rows count as `stride` long.
inline Strided<const float> interleave(Strided<const float> input, Index rows, Index depth) {
  const Index stride = round_up(depth, turn);
  auto* const tiles = static_cast<float*>(thread_scratch(round_up(rows, tile_rows) * stride * 4));
  for (Index first = 0; first < rows; first += tile_rows) {
    const float* from = input.data + first * input.stride;
    float* to = tiles + first * stride;
    with_constant<tile_rows>(rows - first, [&](auto count) {
      const auto copy = [&](Index step, Index values) {
        for (Index row = 0; row < decltype(count)::value; ++row)
          std::memcpy(to + step * tile_rows + row * turn, from + row * input.stride + step, values * sizeof(float));
      };
      for (Index step = 0; step + turn <= depth; step += turn) copy(step, turn);
      if (depth % turn != 0) copy(depth - depth % turn, depth % turn);
    });
  }
  return {tiles, stride};
}

/// output = start + input · panel, for one tile. It fetches a line of `upcoming` into the cache at every turn.
template <Layout InputLayout, Index Rows, Index Vectors>
[[gnu::noinline]] void multiply_tile(Strided<const float> input, const float* weights, Index depth,
                                     Strided<const float> start, Strided<float> output, const float* upcoming) {
  constexpr bool interleaved = InputLayout == Layout::interleaved;
  Tile<Floats, Rows, Vectors> tile;
  tile.each([&](Floats& sum, Index row, Index column) { sum = load(start.data + row * start.stride + column); });
  const auto add = [&](Index step) {
    tile.each([&](Floats& sum, Index row, Index column) {
      sum += input.data[row * (interleaved ? turn : input.stride) + step] * load(weights + step * panel + column);
    });
  };
  for (Index done = turn; done <= depth; done += turn) {
    __builtin_prefetch(upcoming + (done - turn) * 4, 0, 2);
    if constexpr (!interleaved && Vectors == 1) {
      // With so little to multiply, the time goes into waiting for the input, so the next tile's is fetched early.
      for (Index row = done / turn % 4; row < Rows; row += 4)
        __builtin_prefetch(input.data + (Rows + row) * input.stride, 0, 2);
    }
#ifdef KERNELS_EXACT
    // Products that are not fused need registers of their own, and several steps' would not fit.
#pragma GCC unroll 1
#else
#pragma GCC unroll 4
#endif
    for (Index step = 0; step < turn; ++step) add(step);
    input.data += interleaved ? turn * tile_rows : turn;
    weights += turn * panel;
  }
  for (Index step = 0; step < depth % turn; ++step) add(step);
  tile.each(
      [&](const Floats& sum, Index row, Index column) { store(output.data + row * output.stride + column, sum); });
}

template <Layout InputLayout, Index Vectors = panel_vectors>
void multiply_rows(Index rows, Strided<const float> input, const float* weights, Index depth,
                   Strided<const float> start, Strided<float> output, const float* upcoming) {
  with_constant<tile_rows>(rows, [&](auto count) {
    multiply_tile<InputLayout, decltype(count)::value, Vectors>(input, weights, depth, start, output, upcoming);
  });
}

/// The rows of a tile lie too far apart for the processor to foresee them.
[[gnu::always_inline]] inline void prefetch_tile(const float* first, Index rows, Index stride) {
  for (Index row = 0; row < rows; ++row) {
    for (Index column = 0; column < panel; column += 16) __builtin_prefetch(first + row * stride + column, 0, 2);
  }
}

/// Fetches the next tile of the output, and the residual of the one at `place`.
[[gnu::always_inline]] inline void prefetch_around(const Product& product, Index place, Index rows_left,
                                                   bool with_residual) {
  if (rows_left > tile_rows)
    prefetch_tile(product.output + place + tile_rows * product.columns, smaller(tile_rows, rows_left - tile_rows),
                  product.columns);
  if (with_residual && product.residual != nullptr)
    prefetch_tile(product.residual + place, smaller(tile_rows, rows_left), product.columns);
}

/// Adds the steps of the depth from `first` on to a block of the output. `input` starts at the block and that step.
template <Layout InputLayout>
void multiply_part(const Product& product, const float* panels, const Block& block, Strided<const float> input,
                   Index first, Index depth) {
  const bool is_last = first + depth == product.depth;
  const Index end_column = block.first_column + block.columns;
  for (Index column = block.first_column; column < end_column; column += panel) {
    const float* weights = panels + column * product.depth + first * panel;
    // The tiles of one panel share the fetching of the next.
    const float* next = column + panel < end_column ? weights + panel * product.depth : weights;
    for (Index row = 0; row < block.rows; row += tile_rows) {
      const Index rows = smaller(tile_rows, block.rows - row);
      const Index place = (block.first_row + row) * product.columns + column;
      float* output = product.output + place;
      if constexpr (InputLayout == Layout::interleaved) prefetch_around(product, place, block.rows - row, is_last);
      const auto multiply_vectors = [&](auto vectors) {
        multiply_rows<InputLayout, decltype(vectors)::value>(
            rows, {input.data + row * input.stride, input.stride}, weights, depth,
            {first == 0 ? product.bias + column : output, first == 0 ? 0 : product.columns}, {output, product.columns},
            next + row / tile_rows % (panel / 4) * depth * 4);
      };
      // An output head multiplies a whole vocabulary by a few states, which leave most of their panel empty.
      with_constant<panel_vectors>((product.columns - product.spare_columns - column + lanes - 1) / lanes,
                                   multiply_vectors);
      if (is_last) finish(product, place, rows);
    }
  }
}

inline void multiply(const Product& product, Strided<const float> rows, const float* panels, const Block& block) {
  const Index parts = (product.depth + depth_step - 1) / depth_step;
  for (Index part = 0; part < parts; ++part) {
    const Index first = product.depth * part / parts;
    const Index depth = product.depth * (part + 1) / parts - first;
    const Strided<const float> input{rows.data + block.first_row * rows.stride + first, rows.stride};
    if (narrow_panels && block.columns >= 4 * panel) {
      multiply_part<Layout::interleaved>(product, panels, block, interleave(input, block.rows, depth), first, depth);
    } else {
      multiply_part<Layout::strided>(product, panels, block, input, first, depth);
    }
  }
}

}  // namespace
}  // namespace lexgrid
