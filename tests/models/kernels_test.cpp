#include "models/networks/kernels/kernels.h"

#include <cmath>
#include <vector>

#include "tests/support/helpers.h"

namespace lexgrid {

/// Of the exact size, and full of NaN, so that nothing can rest on what it held.
void* thread_scratch(std::int64_t bytes) {
  static std::vector<float> scratch;
  scratch = std::vector<float>(static_cast<std::size_t>(bytes + 3) / 4, NAN);
  return scratch.data();
}

namespace test {
namespace {

class Kernels : public testing::TestWithParam<const CpuKernels*> {
 protected:
  std::int64_t up_to(std::int64_t most) { return 1 + static_cast<std::int64_t>(random_.below(most)); }

  std::vector<float> random_values(std::int64_t count) {
    std::vector<float> values(count);
    for (float& value : values) value = static_cast<float>(up_to(2001) - 1001) / 1000;
    return values;
  }

 private:
  Random random_{7};
};

double sum_of_products(const float* left, const float* right, std::int64_t count) {
  double sum = 0;
  for (std::int64_t i = 0; i < count; ++i) sum += double{left[i]} * right[i];
  return sum;
}

TEST_P(Kernels, AProductOfAnyShapeIsThePlainSum) {
  const CpuKernels& kernels = *GetParam();
  for (int trial = 0; trial < 30; ++trial) {
    const std::int64_t rows = up_to(15);
    const std::int64_t depth = trial % 5 == 0 ? 1024 + up_to(1200) : up_to(40);
    const std::int64_t outputs = up_to(140);
    const std::int64_t columns = (outputs + kernels.panel - 1) / kernels.panel * kernels.panel;
    const auto input = random_values(rows * depth);
    const auto weights = random_values(outputs * depth);
    const auto bias = random_values(columns);
    const auto residual = random_values(rows * columns);
    std::vector<float> panels(columns * depth, NAN);
    for (std::int64_t first = 0; first < outputs; first += kernels.panel)
      kernels.pack({&weights[first * depth], depth}, std::min(kernels.panel, outputs - first), depth,
                   &panels[first * depth]);

    std::vector<float> output(rows * columns, NAN);
    const Product product{{input.data(), depth}, depth,           columns,      bias.data(),
                          Activation::gelu,      residual.data(), output.data()};
    const std::int64_t row_cut = up_to(rows) - 1;
    const std::int64_t column_cut = (up_to(columns / kernels.panel) - 1) * kernels.panel;
    for (const Block& block : {Block{0, row_cut, 0, columns}, Block{row_cut, rows - row_cut, 0, column_cut},
                               Block{row_cut, rows - row_cut, column_cut, columns - column_cut}})
      kernels.multiply(product, panels.data(), block);

    for (std::int64_t row = 0; row < rows; ++row) {
      for (std::int64_t column = 0; column < outputs; ++column) {
        const double sum = sum_of_products(&input[row * depth], &weights[column * depth], depth) + bias[column];
        ASSERT_NEAR(output[row * columns + column],
                    sum * std::erfc(-sum / std::sqrt(2)) / 2 + residual[row * columns + column], 2e-4)
            << rows << " x " << depth << " x " << outputs;
      }
    }
  }
}

TEST_P(Kernels, AttentionOfAnyShapeIsTheWeightedMean) {
  for (int trial = 0; trial < 30; ++trial) {
    const std::int64_t count = up_to(14);
    const std::int64_t key_count = up_to(140);
    const std::int64_t width = up_to(80);
    const auto queries = random_values(count * width);
    const auto keys = random_values(key_count * width);
    const auto values = random_values(key_count * width);
    std::vector<float> output(count * width, NAN);
    GetParam()->attend({{queries.data(), width},
                        {keys.data(), width},
                        {values.data(), width},
                        {output.data(), width},
                        count,
                        key_count,
                        width});

    for (std::int64_t row = 0; row < count; ++row) {
      std::vector<double> sums(width);
      double divisor = 0;
      for (std::int64_t key = 0; key < key_count; ++key) {
        const double weight =
            std::exp(sum_of_products(&queries[row * width], &keys[key * width], width) / std::sqrt(width));
        divisor += weight;
        for (std::int64_t column = 0; column < width; ++column) sums[column] += weight * values[key * width + column];
      }
      for (std::int64_t column = 0; column < width; ++column)
        ASSERT_NEAR(output[row * width + column], sums[column] / divisor, 1e-5)
            << count << " x " << key_count << " x " << width;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(NarrowAndWide, Kernels, testing::Values(&portable_kernels, &avx512_kernels));

}  // namespace
}  // namespace test
}  // namespace lexgrid
