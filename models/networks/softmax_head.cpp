#include "models/networks/softmax_head.h"

#include <cmath>
#include <numeric>
#include <random>

#include <ATen/ops/cat.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/ones.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/zeros.h>
#include <c10/core/InferenceMode.h>

#include "models/networks/layers/tensors.h"

namespace lexgrid {
namespace {

constexpr std::size_t epochs = 12;
constexpr std::size_t batch_size = 256;
constexpr double first_rate = 2e-3;
constexpr double weight_decay = 0.05;
/// The share of inputs that each step hides.
constexpr double dropout = 0.2;

class AdamW {
 public:
  AdamW(std::int64_t rows, std::int64_t columns)
      : weights_(at::zeros({rows, columns})), mean_(weights_.clone()), square_(weights_.clone()) {}

  const at::Tensor& weights() const { return weights_; }

  void step(const at::Tensor& gradient, double rate) {
    ++steps_;
    mean_.lerp_(gradient, 0.1);
    square_.lerp_(gradient.square(), 0.001);
    const at::Tensor spread = square_.div(1 - std::pow(0.999, steps_)).sqrt_().add_(1e-8);
    weights_.mul_(1 - rate * weight_decay).addcdiv_(mean_, spread, -rate / (1 - std::pow(0.9, steps_)));
  }

 private:
  at::Tensor weights_;
  at::Tensor mean_;
  at::Tensor square_;
  int steps_ = 0;
};

/// From the engine's raw numbers, which are the same everywhere.
at::Tensor dropout_mask(std::int64_t rows, std::int64_t columns, std::mt19937_64& engine) {
  std::vector<float> mask(static_cast<std::size_t>(rows * columns));
  constexpr auto threshold = static_cast<std::uint8_t>(dropout * 256);
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < mask.size(); ++i) {
    bits = i % 8 == 0 ? engine() : bits >> 8U;
    mask[i] = static_cast<float>(static_cast<std::uint8_t>(bits) >= threshold) * (256.0F / (256 - threshold));
  }
  return at::from_blob(mask.data(), {rows, columns}, at::kFloat).clone();
}

/// 1 where the class of the column has the attribute of the row.
at::Tensor membership(const HeadProblem& problem) {
  at::Tensor matrix = at::zeros({static_cast<std::int64_t>(problem.attributes), std::ssize(problem.classes)});
  for (std::int64_t column = 0; column < matrix.size(1); ++column) {
    for (const std::size_t attribute : problem.classes[column])
      matrix[static_cast<std::int64_t>(attribute)][column] = 1;
  }
  return matrix;
}

}  // namespace

std::vector<float> fit_softmax_head(const HeadProblem& problem) {
  const c10::InferenceMode inference;
  const std::int64_t examples = std::ssize(problem.labels);
  const std::int64_t width = std::ssize(problem.inputs) / examples;
  const at::Tensor inputs = at::from_blob(problem.inputs.data(), {examples, width}, at::kFloat);
  const at::Tensor mean = inputs.mean(0);
  const at::Tensor spread = inputs.std({0}, false).clamp_min_(1e-6);
  const at::Tensor members = membership(problem);
  const at::Tensor labels = at::tensor(at::IntArrayRef(problem.labels), at::kLong).unsqueeze(1);

  AdamW optimizer(members.size(0), width + 1);
  std::mt19937_64 engine(problem.seed);
  std::vector<std::int64_t> order(problem.labels.size());
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t epoch = 0; epoch < epochs; ++epoch) {
    for (std::size_t i = order.size(); i > 1; --i) std::swap(order[i - 1], order[engine() % i]);
    for (std::size_t start = 0; start < order.size(); start += batch_size) {
      const auto part = std::span(order).subspan(start, std::min(batch_size, order.size() - start));
      const std::vector batch(part.begin(), part.end());
      const std::int64_t rows = std::ssize(batch);
      const at::Tensor seen = rows_of(inputs, batch).sub_(mean).div_(spread).mul_(dropout_mask(rows, width, engine));
      const at::Tensor with_bias = at::cat({seen, at::ones({rows, 1})}, 1);
      const at::Tensor errors = with_bias.mm(optimizer.weights().t()).mm(members).softmax(1);
      errors.scatter_add_(1, rows_of(labels, batch), at::ones({rows, 1}).neg_());
      const double done =
          static_cast<double>(epoch * order.size() + start) / static_cast<double>(epochs * order.size());
      optimizer.step(members.mm(errors.t()).mm(with_bias).div_(rows), first_rate * (1 - done));
    }
  }

  // The scaling of the inputs goes into the weights.
  const at::Tensor weights = optimizer.weights().narrow(1, 0, width).div(spread);
  const at::Tensor biases = optimizer.weights().narrow(1, width, 1).sub(weights.mm(mean.unsqueeze(1)));
  return to_vector(at::cat({weights, biases}, 1));
}

}  // namespace lexgrid
