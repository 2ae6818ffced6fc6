#include "tests/probe/operator_probe.h"

#include <algorithm>
#include <cmath>

#include <ATen/core/Tensor.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/record_function.h>
#include <torch/library.h>

namespace lexgrid::test {
namespace {

// libtorch takes plain functions for callbacks.
thread_local std::vector<std::string> recorded;
thread_local int depth = 0;
OperatorProbe::Failure planned_failure;

std::unique_ptr<at::ObserverContext> enter_operator(const at::RecordFunction& call) {
  const std::string overload = call.overload_name();
  if (depth++ == 0) recorded.push_back(call.name() + (overload.empty() ? "" : '.' + overload));
  return nullptr;
}

void leave_operator(const at::RecordFunction& /*call*/, at::ObserverContext* /*context*/) {
  --depth;
}

/// The arguments are found by the names that libtorch's own schema gives them.
class Arguments {
 public:
  Arguments(const c10::OperatorHandle& called, const torch::jit::Stack& stack) : called_(called), stack_(stack) {}

  const c10::IValue& operator[](const char* name) const {
    const std::optional<int> place = called_.schema().argumentIndexWithName(name);
    if (!place) throw std::logic_error(std::string("the operator has no argument ") + name);
    return stack_.at(stack_.size() - called_.schema().arguments().size() + *place);
  }

 private:
  const c10::OperatorHandle& called_;
  const torch::jit::Stack& stack_;
};

/// Splits {rows, heads, width} into sequences of the shape {heads, length, width}.
std::vector<at::Tensor> sequences_in(const at::Tensor& rows, const at::Tensor& starts, std::int64_t longest) {
  TORCH_CHECK(rows.dim() == 3 && rows.stride(2) == 1 && rows.size(2) % 8 == 0, "heads of the wrong shape");
  TORCH_CHECK(starts.scalar_type() == at::kInt && starts[0].item<int>() == 0, "starts of the wrong form");
  TORCH_CHECK(starts.diff().max().item<int>() == longest, "the wrong longest length");
  const at::Tensor lengths = starts.diff().to(at::kLong);
  return rows.to(at::kFloat)
      .transpose(0, 1)
      .split_with_sizes(at::IntArrayRef(lengths.const_data_ptr<std::int64_t>(), lengths.numel()), 1);
}

void attend_to_packed(const c10::OperatorHandle& called, torch::jit::Stack* stack) {
  const Arguments given(called, *stack);
  const bool is_flash = called.schema().name() == "aten::_flash_attention_forward";
  const at::Tensor query = given["query"].toTensor();
  TORCH_CHECK(is_flash ? query.scalar_type() != at::kFloat : query.size(0) == 1, "queries of the wrong form");
  TORCH_CHECK(given["dropout_p"].toDouble() == 0 && given["scale"].isNone(), "an option that is not meant");
  TORCH_CHECK(is_flash ? !given["is_causal"].toBool() : given["custom_mask_type"].toInt() == 0, "a causal mask");
  TORCH_CHECK(query.size(-3) <= planned_failure.most_rows, planned_failure.message);
  const auto split = [&](const char* name, const char* starts, const char* longest) {
    const at::Tensor rows = given[name].toTensor();
    return sequences_in(is_flash ? rows : rows[0], given[starts].toTensor(), given[longest].toInt());
  };
  const auto queries = is_flash ? split("query", "cum_seq_q", "max_q") : split("query", "cu_seqlens_q", "max_seqlen_q");
  const auto of_keys = [&](const char* name) {
    return is_flash ? split(name, "cum_seq_k", "max_k") : split(name, "cu_seqlens_k", "max_seqlen_k");
  };
  const auto keys = of_keys("key");
  const auto values = of_keys("value");

  const at::Tensor output = query.new_empty(query.sizes());
  std::int64_t row = 0;
  for (std::size_t i = 0; i < queries.size(); ++i) {
    const at::Tensor scores = queries[i].matmul(keys[i].transpose(1, 2)).div_(std::sqrt(query.size(-1)));
    if (is_flash && !given["window_size_left"].isNone()) {
      // The window is centred on the diagonal that ends at the last query and the last key.
      const std::int64_t shift = scores.size(2) - scores.size(1);
      const at::Tensor seen = scores.new_ones(scores.sizes())
                                  .triu_(shift - given["window_size_left"].toInt())
                                  .tril_(shift + given["window_size_right"].toInt());
      scores.add_(seen.log());
    }
    output.narrow(-3, row, scores.size(1)).copy_(scores.softmax(2).matmul(values[i]).transpose(0, 1));
    row += scores.size(1);
  }
  torch::jit::drop(*stack, called.schema().arguments().size());
  for (const c10::Argument& result : called.schema().returns())
    stack->push_back(result.type()->kind() == c10::TypeKind::TensorType ? c10::IValue(output) : c10::IValue(0));
}

class TorchProbe : public OperatorProbe {
 public:
  std::vector<std::string> calls_of(const std::function<void()>& work) const override {
    recorded.clear();
    const auto handle = at::addThreadLocalCallback(at::RecordFunctionCallback(enter_operator, leave_operator));
    work();
    at::removeCallback(handle);
    return recorded;
  }

  std::shared_ptr<void> lend_packed_attention(const Failure& failure) const override {
    planned_failure = failure;
    auto library = std::make_shared<torch::Library>(torch::Library::IMPL, "aten", c10::DispatchKey::CPU, __FILE__, 0);
    for (const char* name : {"_flash_attention_forward", "_efficient_attention_forward"})
      library->impl(name, torch::CppFunction::makeFromBoxedFunction<attend_to_packed>());
    return library;
  }
};

}  // namespace

extern "C" const OperatorProbe* lexgrid_operator_probe() {
  static const TorchProbe probe;
  return &probe;
}

}  // namespace lexgrid::test
