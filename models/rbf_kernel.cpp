#include "models/rbf_kernel.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "models/backend_loader.h"

namespace lexgrid {
namespace {

/// LIBSVM adds a product's terms in their order, so the speed must come from adding up several products side by side.
constexpr std::size_t rows_in_panel = 16;
using PanelValues = std::array<double, rows_in_panel>;

PanelValues products_with_panel(std::span<const float> row, std::span<const PanelValues> panel) {
  PanelValues sums{};
  for (std::size_t column = 0; column < row.size(); ++column) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < rows_in_panel; ++i) sums[i] += row[column] * panel[column][i];
  }
  return sums;
}

}  // namespace

std::vector<svm_node> rbf_kernel_matrix(std::span<const float> rows, std::size_t width, double gamma) {
  const std::size_t count = rows.size() / width;
  const std::size_t stride = count + 2;
  const auto row_at = [&](std::size_t place) { return rows.subspan(place * width, width); };
  std::vector<svm_node> matrix(count * stride, {-1, 0});
  std::vector<double> squares(count);
  for (std::size_t place = 0; place < count; ++place) {
    matrix[place * stride] = {0, static_cast<double>(place + 1)};
    for (const double value : row_at(place)) squares[place] += value * value;
  }
  load_backend().for_each((count + rows_in_panel - 1) / rows_in_panel, [&](std::size_t number) {
    const std::size_t first = number * rows_in_panel;
    const std::size_t end = std::min(count, first + rows_in_panel);
    std::vector<PanelValues> panel(width);
    for (std::size_t own = first; own < end; ++own) {
      for (std::size_t column = 0; column < width; ++column) panel[column][own - first] = row_at(own)[column];
    }
    for (std::size_t other = first; other < count; ++other) {
      const PanelValues products = products_with_panel(row_at(other), panel);
      for (std::size_t own = first; own < end; ++own) {
        const double value = std::exp(-gamma * (squares[own] + squares[other] - 2 * products[own - first]));
        matrix[own * stride + other + 1] = {static_cast<int>(other + 1), value};
        matrix[other * stride + own + 1] = {static_cast<int>(own + 1), value};
      }
    }
  });
  return matrix;
}

}  // namespace lexgrid
