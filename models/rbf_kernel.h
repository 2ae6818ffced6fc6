#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <svm.h>

namespace lexgrid {

/// The RBF kernel of every row with every other, as LIBSVM takes a precomputed one: for each row, its number from 1,
/// its value with each row, and an end. The values are those that LIBSVM would compute one at a time, to the last bit.
std::vector<svm_node> rbf_kernel_matrix(std::span<const float> rows, std::size_t width, double gamma);

}  // namespace lexgrid
