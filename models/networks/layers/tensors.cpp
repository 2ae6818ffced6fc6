#include "models/networks/layers/tensors.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <ATen/ops/tensor.h>

namespace lexgrid {
namespace {

[[noreturn]] void refuse_nan() {
  throw std::runtime_error("the model's output is NaN; its weights are damaged, or too large for fp16");
}

}  // namespace

at::Tensor sent_to(at::Device device, const at::Tensor& tensor) {
  // CUDA may wait for its queue before it copies from memory that is not pinned.
  return (device.is_cuda() ? tensor.pin_memory() : tensor).to(device, tensor.scalar_type(), true);
}

at::Tensor indices_on(at::Device device, const std::vector<std::int64_t>& numbers) {
  return sent_to(device, at::tensor(numbers, at::kLong));
}

at::Tensor rows_of(const at::Tensor& matrix, const std::vector<std::int64_t>& rows) {
  return matrix.index_select(0, indices_on(matrix.device(), rows));
}

std::vector<float> to_vector(const at::Tensor& tensor) {
  const at::Tensor values = tensor.to(at::kFloat).cpu().contiguous();
  const std::span numbers(values.const_data_ptr<float>(), static_cast<std::size_t>(values.numel()));
  if (std::ranges::any_of(numbers, [](float number) { return std::isnan(number); })) refuse_nan();
  return {numbers.begin(), numbers.end()};
}

std::vector<std::vector<ScoredToken>> best_tokens(const at::Tensor& scores, std::size_t count) {
  const std::int64_t kept = std::min(static_cast<std::int64_t>(count), scores.size(1));
  const auto [top_values, top_ids] = scores.to(at::kFloat).topk(kept, 1);
  const at::Tensor values = top_values.cpu();
  const at::Tensor ids = top_ids.cpu();
  const auto score_at = values.accessor<float, 2>();
  const auto id_at = ids.accessor<std::int64_t, 2>();

  std::vector<std::vector<ScoredToken>> rows(static_cast<std::size_t>(scores.size(0)));
  for (std::int64_t row = 0; row < scores.size(0); ++row) {
    auto& tokens = rows[static_cast<std::size_t>(row)];
    for (std::int64_t place = 0; place < kept; ++place) {
      const float score = score_at[row][place];
      if (std::isnan(score)) refuse_nan();
      tokens.push_back({static_cast<TokenId>(id_at[row][place]), score});
    }
    // topk leaves the order of ties open.
    std::ranges::sort(tokens, {}, [](ScoredToken token) { return std::pair(-token.score, token.id); });
  }
  return rows;
}

}  // namespace lexgrid
