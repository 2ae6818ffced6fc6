#include "models/networks/kernels/kernels.h"

#include <algorithm>
#include <array>
#include <bit>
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
    const Product product{depth,           columns,       bias.data(),      Activation::gelu,
                          residual.data(), output.data(), columns - outputs};
    const std::int64_t row_cut = up_to(rows) - 1;
    const std::int64_t column_cut = (up_to(columns / kernels.panel) - 1) * kernels.panel;
    for (const Block& block : {Block{0, row_cut, 0, columns}, Block{row_cut, rows - row_cut, 0, column_cut},
                               Block{row_cut, rows - row_cut, column_cut, columns - column_cut}})
      kernels.multiply(product, {input.data(), depth}, panels.data(), block);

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

TEST_P(Kernels, HiddenKeysChangeNoBitOfAQuerysResult) {
  for (int trial = 0; trial < 30; ++trial) {
    const std::int64_t key_count = up_to(140);
    const std::int64_t width = up_to(80);
    const auto query = random_values(width);
    const auto keys = random_values(key_count * width);
    std::array<std::uint8_t, 140> visible{};
    std::vector<float> seen;
    for (std::int64_t key = 0; key < key_count; ++key) {
      visible.at(key) = key + 1 == key_count || up_to(3) == 1 ? 1 : 0;
      if (visible.at(key) == 1) std::copy_n(&keys[key * width], width, std::back_inserter(seen));
    }
    const auto attend = [&](const std::vector<float>& rows, const std::uint8_t* mask) {
      std::vector<float> output(width, NAN);
      const Strided<const float> both{rows.data(), width};
      GetParam()->attend(
          {{query.data(), width}, both, both, {output.data(), width}, 1, std::ssize(rows) / width, width, {mask, 0}});
      return output;
    };
    const std::vector<float> among_hidden = attend(keys, visible.data());
    visible.fill(1);
    ASSERT_EQ(among_hidden, attend(seen, visible.data()));
    ASSERT_THAT(among_hidden, testing::Pointwise(testing::FloatNear(1e-5F), attend(seen, nullptr)));
  }
}

/// The product in int8, with weights that are rounded down to 63rds.
std::vector<float> int8_product(const CpuKernels& kernels, std::span<const float> input, std::span<const float> weights,
                                std::int64_t width, const float* bias, Activation activation) {
  const std::int64_t count = std::ssize(input) / width;
  const std::int64_t outputs = std::ssize(weights) / width;
  const std::int64_t columns = (outputs + kernels.panel - 1) / kernels.panel * kernels.panel;
  const std::int64_t depth = (width + 3) / 4 * 4;
  std::vector<std::int8_t> panels(columns * depth);
  std::vector<std::int16_t> fine(columns * width);
  std::vector<float> sums(columns);
  for (std::int64_t column = 0; column < outputs; ++column) {
    for (std::int64_t step = 0; step < width; ++step) {
      const auto byte = static_cast<std::int8_t>(weights[column * width + step] * 63);
      const std::int64_t in_panel = column % kernels.panel;
      panels[(column - in_panel) * depth + step / 4 * 4 * kernels.panel + in_panel * 4 + step % 4] = byte;
      fine[(column - in_panel) * width + step * kernels.panel + in_panel] = static_cast<std::int16_t>(byte * 256);
      sums[column] += static_cast<float>(byte);
    }
  }
  const std::int64_t bytes = kernels.quantised_bytes(width);
  std::vector<std::uint8_t> quantised(count * bytes, 0x7F);
  for (std::int64_t row = 0; row < count; ++row) kernels.quantise(&input[row * width], width, &quantised[row * bytes]);
  const std::vector<float> scales(columns, 1.0F / 63);
  std::vector<float> product(count * columns);
  kernels.multiply_int8({width, columns, bias, activation, nullptr, product.data()}, {quantised.data(), bytes},
                        {panels.data(), fine.data(), scales.data(), sums.data()}, {0, count, 0, columns});
  std::vector<float> results;
  for (std::int64_t row = 0; row < count; ++row)
    results.insert(results.end(), &product[row * columns], &product[row * columns] + outputs);
  return results;
}

TEST_P(Kernels, Int8KeepsOutliersAndDamageAndTakesRowsOfTinyValues) {
  constexpr std::int64_t width = 170;
  const std::vector<float> ones(width, 1);
  const std::vector<float> no_bias(64);
  const auto sum_of = [&](const std::vector<float>& row) {
    return int8_product(*GetParam(), row, ones, width, no_bias.data(), Activation::none).at(0);
  };
  // Ten are as many outliers as a row of this width can have.
  std::vector<float> row(width, 0.001F);
  for (std::int64_t place = 16; place < width; place += 17) row[place] = 1000;
  EXPECT_NEAR(sum_of(row), 10'000.16, 0.01);
  row[3] = NAN;
  EXPECT_TRUE(std::isnan(sum_of(row)));
  // The squares of these are 0, so that each stands infinitely far out.
  EXPECT_NEAR(sum_of(std::vector(width, 1e-25F)) * 1e25, 170, 2);
}

#ifdef __x86_64__
TEST(Bf16Kernel, AProductOfAnyShapeIsThePlainSumOfItsOperands) {
  if (!__builtin_cpu_supports("avx512bf16")) GTEST_SKIP() << "this processor has no bf16";
  Random random(3);
  for (int trial = 0; trial < 30; ++trial) {
    const auto rows = static_cast<std::int64_t>(1 + random.below(15));
    const auto depth = static_cast<std::int64_t>(2 + 2 * random.below(40));
    constexpr std::int64_t columns = 128;
    // bf16 holds such small whole numbers exactly, and so does a float their sums.
    std::vector<float> values((rows + columns) * depth + columns);
    for (float& value : values) value = static_cast<float>(random.below(201)) - 100;
    const auto narrowed = [&](std::int64_t row, std::int64_t step) {
      return static_cast<std::uint16_t>(std::bit_cast<std::uint32_t>(values[row * depth + step]) >> 16U);
    };
    std::vector<std::uint16_t> input(rows * depth);
    std::vector<std::uint16_t> panels(columns * depth);
    for (std::int64_t i = 0; i < rows * depth; ++i) input[i] = narrowed(0, i);
    for (std::int64_t i = 0; i < columns * depth; ++i)
      panels[i] = narrowed(rows + i / (64 * depth) * 64 + i / 2 % 64, i % (64 * depth) / 128 * 2 + i % 2);
    const float* bias = &values[(rows + columns) * depth];
    std::vector<float> output(rows * columns, NAN);
    bf16_kernels.multiply_bf16({depth, columns, bias, Activation::none, nullptr, output.data()}, {input.data(), depth},
                               panels.data(), {0, rows, 0, columns});
    for (std::int64_t i = 0; i < rows * columns; ++i) {
      ASSERT_EQ(output[i], bias[i % columns] + sum_of_products(&values[i / columns * depth],
                                                               &values[(rows + i % columns) * depth], depth));
    }
  }
}
#endif

class ExactKernels : public Kernels {};

TEST_P(ExactKernels, GiveTheBitsOfThePortableOnes) {
  for (int trial = 0; trial < 30; ++trial) {
    const std::int64_t count = up_to(14);
    const std::int64_t width = up_to(200);
    const std::int64_t outputs = up_to(90);
    auto input = random_values(count * width);
    input.front() *= 50;  // An outlier takes another path in int8.
    const auto weights = random_values(outputs * width);
    const auto bias = random_values(outputs + 256);
    const auto scale = random_values(width);

    const auto results_of = [&](const CpuKernels& kernels) {
      std::vector<float> results(count * width + width);
      const Strided<const float> keys{weights.data(), width};
      kernels.attend({{input.data(), width}, keys, keys, {results.data(), width}, count, outputs, width});
      kernels.normalize({input.data(), scale.data(), weights.data(), &results[count * width], width, 1e-5F});
      std::ranges::copy(int8_product(kernels, input, weights, width, bias.data(), Activation::gelu),
                        std::back_inserter(results));
      return results;
    };
    ASSERT_EQ(results_of(*GetParam()), results_of(portable_exact_kernels))
        << count << " x " << width << " x " << outputs;
  }
}

INSTANTIATE_TEST_SUITE_P(NarrowAndWide, Kernels, testing::Values(&portable_kernels, &avx512_exact_kernels));
INSTANTIATE_TEST_SUITE_P(Wide, ExactKernels, testing::Values(&avx512_exact_kernels));

}  // namespace
}  // namespace test
}  // namespace lexgrid
