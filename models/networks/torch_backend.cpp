#include <ATen/Context.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/mm.h>
#include <torch/version.h>

#include "models/networks/backend.h"
#include "models/networks/free_memory.h"
#include "models/networks/heap.h"
#include "models/networks/masked_network.h"
#include "models/networks/softmax_head.h"
#include "models/networks/text_network.h"
#include "models/networks/threads.h"

namespace lexgrid {
namespace {

class TorchBackend : public Backend {
 public:
  TorchBackend() {
    prepare_heap();
    // cuDNN's attention builds a plan for each new shape, and nearly every batch has one.
    at::globalContext().setSDPUseCuDNN(false);
  }

  std::string version() const override {
#ifdef LEXGRID_CUDA
    return "libtorch " TORCH_VERSION " with CUDA";
#else
    return "libtorch " TORCH_VERSION;
#endif
  }

  std::vector<std::string> devices() const override { return present_devices(); }
  std::vector<std::string> precisions(const std::string& device) const override { return precisions_of(device); }
  void check(const Processor& processor) const override { Placement::of(processor); }
  std::uint64_t free_memory(const std::string& device) const override {
    return free_memory_of(Placement::of({device}).device);
  }
  int use_threads(int threads) const override { return lexgrid::use_threads(threads); }

  std::unique_ptr<MaskedNetwork> load_encoder(const EncoderConfig& config, const Checkpoint& checkpoint,
                                              const Processor& processor) const override {
    return inferring([&] { return load_masked_network(config, checkpoint, Placement::of(processor)); });
  }

  std::unique_ptr<TextNetwork> load_text_network(const TextConfig& config, const Checkpoint& checkpoint,
                                                 const Processor& processor) const override {
    return inferring([&] { return lexgrid::load_text_network(config, checkpoint, Placement::of(processor)); });
  }

  std::vector<float> read_embeddings(const EncoderConfig& config, const Checkpoint& checkpoint) const override {
    return read_word_embeddings(config, checkpoint);
  }

  void for_each(std::size_t count, const std::function<void(std::size_t)>& work) const override {
    in_parallel(static_cast<std::int64_t>(count), [&](std::int64_t number) { work(static_cast<std::size_t>(number)); });
  }

  void dot_products(std::span<float> left, std::span<float> right, std::size_t width,
                    std::span<float> products) const override {
    const auto matrix = [](std::span<float> values, std::size_t columns) {
      return at::from_blob(values.data(), {std::ssize(values)}, at::kFloat)
          .view({-1, static_cast<std::int64_t>(columns)});
    };
    at::Tensor output = matrix(products, right.size() / width);
    at::mm_out(output, matrix(left, width), matrix(right, width).t());
  }

  std::vector<float> fit_head(const HeadProblem& problem) const override { return fit_softmax_head(problem); }
};

}  // namespace

const Backend& torch_backend() {
  static const TorchBackend backend;
  return backend;
}

}  // namespace lexgrid
