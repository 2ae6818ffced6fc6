#include "models/networks/layers/packed_weights.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <ATen/Parallel.h>
#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/zeros.h>

#include "models/networks/threads.h"

namespace lexgrid {
namespace {

std::int64_t parts_of(std::int64_t count, std::int64_t size) {
  return (count + size - 1) / size;
}

/// Divides a product into blocks of few enough rows to stay in the cache, and the same number for each thread. Where
/// each has several, its last is cut into parts, so that a slowed thread keeps the others waiting less.
std::vector<Block> blocks_of(std::int64_t rows, std::int64_t columns, const CpuKernels& kernels) {
  constexpr std::int64_t last_cuts = 4;
  constexpr std::int64_t row_step = 12;
  const std::int64_t threads = at::get_num_threads();
  const std::int64_t steps = parts_of(rows, row_step);
  const std::int64_t panels = columns / kernels.panel;
  std::int64_t down = parts_of(steps, kernels.block_rows / row_step);
  if (down >= threads) down = parts_of(down, threads) * threads;
  const std::int64_t whole = std::max<std::int64_t>(0, down - threads);
  const std::int64_t across = std::min(panels, whole > 0 ? last_cuts : threads / std::gcd(threads, down));

  const auto row_at = [&](std::int64_t part) { return std::min(rows, steps * part / down * row_step); };
  const auto column_at = [&](std::int64_t part) { return panels * part / across * kernels.panel; };
  std::vector<Block> blocks;
  blocks.reserve(static_cast<std::size_t>(whole + (down - whole) * across));
  for (std::int64_t part = 0; part < whole; ++part)
    blocks.push_back({row_at(part), row_at(part + 1) - row_at(part), 0, columns});
  for (std::int64_t cut = 0; cut < across; ++cut) {
    for (std::int64_t part = whole; part < down; ++part)
      blocks.push_back(
          {row_at(part), row_at(part + 1) - row_at(part), column_at(cut), column_at(cut + 1) - column_at(cut)});
  }
  return blocks;
}

}  // namespace

PackedWeights::PackedWeights(const at::Tensor& weight, const at::Tensor& bias, const Placement& placement)
    : kernels_(placement.kernels),
      precision_(placement.precision),
      depth_(weight.size(1) + (precision_ == Precision::bf16 ? weight.size(1) % 2 : 0)),
      outputs_(weight.size(0)),
      columns_(parts_of(outputs_, kernels_->panel) * kernels_->panel),
      bias_(at::zeros({columns_})) {
  if (bias.defined()) bias_.narrow(0, 0, outputs_).copy_(bias);
  const std::int64_t panel = kernels_->panel;
  const bool is_int8 = precision_ == Precision::int8;
  // The two inputs of a step in bf16 have the size of a float, and are packed as one.
  const at::Tensor rows = precision_ == Precision::bf16 ? operand(weight).view(at::kFloat) : weight.contiguous();
  const std::int64_t steps = rows.size(1);
  if (is_int8) {
    panels_ = at::zeros({columns_, parts_of(depth_, 4) * 4}, at::kChar);
    fine_ = at::empty({columns_, depth_}, at::kShort);
    scales_ = at::empty({columns_});
    sums_ = at::empty({columns_});
  } else {
    panels_ = at::empty({columns_, steps});
  }
  in_parallel(columns_ / panel, [&](std::int64_t number) {
    const std::int64_t first = number * panel;
    if (is_int8) return quantise(rows, first);
    kernels_->pack({rows.const_data_ptr<float>() + first * steps, steps}, std::min(panel, outputs_ - first), steps,
                   panels_.data_ptr<float>() + first * steps);
  });
}

void PackedWeights::quantise(const at::Tensor& weight, std::int64_t first_row) {
  const std::int64_t panel = kernels_->panel;
  auto* const packed = static_cast<float*>(thread_scratch(depth_ * panel * 4));
  kernels_->pack({weight.const_data_ptr<float>() + first_row * depth_, depth_}, std::min(panel, outputs_ - first_row),
                 depth_, packed);
  std::vector<float> largest(panel, 1e-30F);
  for (std::int64_t input = 0; input < depth_; ++input) {
    for (std::int64_t column = 0; column < panel; ++column) {
      // This order keeps a NaN once it is there.
      const float size = std::abs(packed[input * panel + column]);
      largest[column] = size > largest[column] || std::isnan(size) ? size : largest[column];
    }
  }

  float* const scales = scales_.data_ptr<float>() + first_row;
  float* const sums = sums_.data_ptr<float>() + first_row;
  std::ranges::transform(largest, scales, [](float size) { return size / 127; });
  std::fill_n(sums, panel, 0);
  std::int8_t* const bytes = panels_.data_ptr<std::int8_t>() + first_row * panels_.size(1);
  std::int16_t* const fine = fine_.data_ptr<std::int16_t>() + first_row * depth_;
  const auto nearest = [](float value) { return static_cast<int>(value + std::copysign(0.5F, value)); };
  for (std::int64_t input = 0; input < depth_; ++input) {
    for (std::int64_t column = 0; column < panel; ++column) {
      const float level = packed[input * panel + column] / scales[column];
      bytes[(input / 4 * panel + column) * 4 + input % 4] = static_cast<std::int8_t>(nearest(level));
      fine[input * panel + column] = static_cast<std::int16_t>(nearest(level * Int8Weights::fineness));
      sums[column] += static_cast<float>(nearest(level));
    }
  }
}

at::Tensor PackedWeights::operand(const at::Tensor& input) const {
  at::Tensor rows = input.contiguous();
  if (rows.scalar_type() != at::kFloat || precision_ == Precision::fp32) return rows;
  if (precision_ == Precision::bf16)
    return (rows.size(1) == depth_ ? rows : at::constant_pad_nd(rows, {0, 1})).to(at::kBFloat16);
  const std::int64_t bytes = kernels_->quantised_bytes(depth_);
  at::Tensor quantised = at::empty({rows.size(0), bytes}, at::kByte);
  for_each_row(rows.size(0),
               [&, from = rows.const_data_ptr<float>(), to = quantised.data_ptr<std::uint8_t>()](std::int64_t row) {
                 kernels_->quantise(from + row * depth_, depth_, to + row * bytes);
               });
  return quantised;
}

void PackedWeights::multiply_block(const Product& product, const at::Tensor& operand, const Block& block) const {
  if (precision_ == Precision::int8) {
    kernels_->multiply_int8(product, {operand.const_data_ptr<std::uint8_t>(), operand.size(1)},
                            {panels_.const_data_ptr<std::int8_t>(), fine_.const_data_ptr<std::int16_t>(),
                             scales_.const_data_ptr<float>(), sums_.const_data_ptr<float>()},
                            block);
  } else if (precision_ == Precision::bf16) {
    kernels_->multiply_bf16(product, {static_cast<const std::uint16_t*>(operand.const_data_ptr()), depth_},
                            static_cast<const std::uint16_t*>(panels_.const_data_ptr()), block);
  } else {
    kernels_->multiply(product, {operand.const_data_ptr<float>(), depth_}, panels_.const_data_ptr<float>(), block);
  }
}

at::Tensor PackedWeights::multiply(const at::Tensor& input, Activation activation, const at::Tensor& residual) const {
  if (residual.defined() && columns_ != outputs_) return multiply(input, activation, {}).add_(residual);
  const at::Tensor rows = operand(input);
  const at::Tensor added = residual.defined() ? residual.contiguous() : residual;
  const at::Tensor output = at::empty({rows.size(0), columns_});
  const Product product{.depth = depth_,
                        .columns = columns_,
                        .bias = bias_.const_data_ptr<float>(),
                        .activation = activation,
                        .residual = added.defined() ? added.const_data_ptr<float>() : nullptr,
                        .output = output.data_ptr<float>(),
                        .spare_columns = columns_ - outputs_};
  if (rows.size(0) == 0) return output.narrow(1, 0, outputs_);
  const std::vector<Block> blocks = blocks_of(rows.size(0), columns_, *kernels_);
  in_parallel(std::ssize(blocks),
              [&](std::int64_t number) { multiply_block(product, rows, blocks[static_cast<std::size_t>(number)]); });
  return output.narrow(1, 0, outputs_).contiguous();
}

}  // namespace lexgrid
