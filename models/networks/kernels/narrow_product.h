#pragma once

#include "models/networks/kernels/vectors.h"

// The loops that int8 and bf16 share. In both, a step of the depth is four bytes of a row and of each column.
namespace lexgrid {
namespace {

constexpr Index narrow_tile_rows = lanes == 16 ? 6 : 4;
constexpr Index cache_line = 64;

/// What a tile fetches into the cache while it multiplies, a little at every fourth step. Asked for all at once, it
/// would hold the processor up.
struct Upcoming {
  /// Consecutive lines of the next panel.
  const std::uint8_t* weights = nullptr;
  /// Pairs of lines that the tile's output will need.
  const std::uint8_t** scattered = nullptr;
  Index count = 0;

  void add(const void* start, Index bytes) {
    for (Index at = 0; at < bytes; at += 2 * cache_line)
      scattered[count++] = static_cast<const std::uint8_t*>(start) + at;
  }
};

/// Multiplies `Rows` rows by one panel, and writes a panel's width of sums for each.
template <auto AddProducts, Index Rows, typename Sum>
[[gnu::noinline]] void multiply_narrow_tile(Strided<const std::uint8_t> input, const std::uint8_t* weights, Index steps,
                                            Upcoming upcoming, Sum* sums) {
  Tile<Sum, Rows> tile{};
  const auto add = [&](Index step) {
    tile.each([&](Sum& sum, Index row, Index column) {
      sum = AddProducts(sum, load<std::int32_t>(input.data + row * input.stride + step * 4) + Ints{},
                        load<Ints>(weights + (step * panel + column) * 4));
    });
  };
  for (Index line = 0; line < steps / 4; ++line) {
    __builtin_prefetch(upcoming.weights + line * cache_line, 0, 2);
    if (line < upcoming.count) {
      __builtin_prefetch(upcoming.scattered[line], 0, 2);
      __builtin_prefetch(upcoming.scattered[line] + cache_line, 0, 2);
    }
#pragma GCC unroll 4
    for (Index step = 0; step < 4; ++step) add(step);
    input.data += 16;
    weights += 16 * panel;
  }
  for (Index step = 0; step < steps % 4; ++step) add(step);
  tile.each([&](const Sum& sum, Index row, Index column) { sums[row * panel_vectors + column / lanes] = sum; });
}

/// Computes a block tile by tile. `with_bias(sums, row, column)` makes a PanelRow of a row's sums. `foresee(row,
/// column, upcoming)` adds what that will read, which is at most a pair of lines for each step.
template <auto AddProducts, typename Sum, typename Foresee, typename WithBias>
void multiply_narrow(const Product& product, Strided<const std::uint8_t> input, const void* panels, Index steps,
                     const Block& block, const Foresee& foresee, const WithBias& with_bias) {
  const Index end_column = block.first_column + block.columns;
  const Index end_row = block.first_row + block.rows;
  auto** const scattered =
      static_cast<const std::uint8_t**>(thread_scratch(narrow_tile_rows * (steps + 4) * Index{sizeof(std::uint8_t*)}));
  Sum sums[narrow_tile_rows * panel_vectors];  // NOLINT(modernize-avoid-c-arrays)
  for (Index column = block.first_column; column < end_column; column += panel) {
    const auto* const weights = static_cast<const std::uint8_t*>(panels) + column * steps * 4;
    // The tiles of one panel share the fetching of the next.
    const std::uint8_t* const next = column + panel < end_column ? weights + panel * steps * 4 : weights;
    for (Index first = block.first_row; first < end_row; first += narrow_tile_rows) {
      const Index rows = smaller(narrow_tile_rows, end_row - first);
      const Index share = (first - block.first_row) / narrow_tile_rows % (panel / 4);
      Upcoming upcoming{next + share * steps * 16, scattered};
      for (Index row = first; row < first + rows; ++row) {
        upcoming.add(product.output + row * product.columns + column, panel * 4);
        if (product.residual != nullptr) upcoming.add(product.residual + row * product.columns + column, panel * 4);
        foresee(row, column, upcoming);
      }
      with_constant<narrow_tile_rows>(rows, [&](auto count) {
        multiply_narrow_tile<AddProducts, decltype(count)::value>({input.data + first * input.stride, input.stride},
                                                                  weights, steps, upcoming, sums);
      });
      for (Index row = first; row < first + rows; ++row)
        store_panel_row(product.output + row * product.columns + column,
                        with_bias(sums + (row - first) * panel_vectors, row, column));
      finish(product, first * product.columns + column, rows);
    }
  }
}

}  // namespace
}  // namespace lexgrid
