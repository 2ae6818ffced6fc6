#include "models/networks/layers.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <ATen/ops/empty_like.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/tensor.h>

#include "models/networks/encoder_names.h"
#include "models/networks/threads.h"

namespace lexgrid {
namespace {

[[noreturn]] void refuse_nan() {
  throw std::runtime_error("the model's output is NaN; its weights are damaged, or too large for fp16");
}

}  // namespace

Linear load_linear(const Weights& weights, const std::string& name, std::int64_t inputs, std::int64_t outputs) {
  return {weights.load({name + ".weight"}, {outputs, inputs}), weights.load({name + ".bias"}, {outputs}),
          weights.placement()};
}

LayerNorm load_norm(const Weights& weights, const std::string& name, std::int64_t width, double epsilon) {
  return {weights.load({name + ".weight", name + ".gamma"}, {width}),
          weights.load({name + ".bias", name + ".beta"}, {width}), epsilon, weights.placement()};
}

at::Tensor load_word_embeddings(const Weights& weights, const EncoderConfig& config) {
  const EncoderNames names = encoder_names(config.family);
  // A tied matrix is stored once, under either name.
  std::vector<std::string> stored_as{names.words};
  if (config.tied) stored_as.push_back(names.output_matrix);
  return weights.load(stored_as, {config.vocabulary, config.width});
}

at::Tensor rows_of(const at::Tensor& matrix, const std::vector<std::int64_t>& rows) {
  return matrix.index_select(0, at::tensor(rows, at::kLong).to(matrix.device()));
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

at::Tensor LayerNorm::operator()(const at::Tensor& input) const {
  if (!placement.is_exact) return at::layer_norm(input, scale.sizes(), scale, shift, epsilon);
  const at::Tensor rows = input.contiguous();
  at::Tensor output = at::empty_like(rows);
  const Normalization first{rows.const_data_ptr<float>(),
                            scale.const_data_ptr<float>(),
                            shift.const_data_ptr<float>(),
                            output.data_ptr<float>(),
                            rows.size(1),
                            static_cast<float>(epsilon)};
  constexpr std::int64_t rows_at_once = 32;
  const std::int64_t count = rows.size(0);
  in_parallel((count + rows_at_once - 1) / rows_at_once, [&](std::int64_t part) {
    for (std::int64_t row = part * rows_at_once; row < std::min(count, (part + 1) * rows_at_once); ++row) {
      Normalization own = first;
      own.input += row * own.width;
      own.output += row * own.width;
      placement.kernels->normalize(own);
    }
  });
  return output;
}

at::Tensor EncoderLayer::operator()(const Packed& input, const Packed& wanted) const {
  return complete(wanted.rows, attend({query(wanted.rows), wanted.lengths}, {key(input.rows), input.lengths},
                                      value(input.rows), heads, query.placement()));
}

at::Tensor EncoderLayer::of_repeated(const at::Tensor& distinct, const std::vector<std::int64_t>& places,
                                     std::span<const std::int64_t> lengths) const {
  const auto spread = [&](const Linear& projection) { return rows_of(projection(distinct), places); };
  return complete(rows_of(distinct, places),
                  attend({spread(query), lengths}, {spread(key), lengths}, spread(value), heads, query.placement()));
}

at::Tensor EncoderLayer::complete(const at::Tensor& input, const at::Tensor& attended) const {
  const at::Tensor states = attention_norm(attention_output.added_to(input, attended));
  return output_norm(contract.added_to(states, expand.activated(states, activation)));
}

}  // namespace lexgrid
