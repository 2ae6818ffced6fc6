#pragma once

#include "models/networks/kernels/vectors.h"

namespace lexgrid {
namespace {

/// The mean of a function of a row's values, which gets whole vectors and single values.
template <typename Function>
float mean_over(const float* values, Index count, const Function& function) {
  const Index whole = count / most_lanes * most_lanes;
  RowSum sum;
  for (Index place = 0; place < whole; place += lanes) sum.add(place, function(load(values + place)));
  float total = sum.total();
  for (Index place = whole; place < count; ++place) total += function(values[place]);
  return total / static_cast<float>(count);
}

inline void normalize(const Normalization& row) {
  const float mean = row.centered ? mean_over(row.input, row.width, [](auto values) { return values; }) : 0;
  const float variance =
      mean_over(row.input, row.width, [=](auto values) { return (values - mean) * (values - mean); });
  const float factor = 1 / __builtin_sqrtf(variance + row.epsilon);
  for (Index place = 0; place < row.width; ++place)
    row.output[place] = (row.input[place] - mean) * factor * row.scale[place] + row.shift[place];
}

}  // namespace
}  // namespace lexgrid
