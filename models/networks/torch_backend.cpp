#include <future>
#include <stdexcept>

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/mm.h>
#include <torch/version.h>

#include "models/networks/backend.h"
#include "models/networks/masked_encoder.h"
#include "models/networks/softmax_head.h"
#include "models/networks/text_network.h"
#include "models/networks/xlnet.h"

namespace lexgrid {
namespace {

c10::Device present_device(const std::string& name) {
  if (name == "cpu") return at::kCPU;
  const auto gpus = static_cast<int>(at::getNumGPUs());
  std::string choices = "cpu";
  for (int index = 0; index < gpus; ++index) {
    const std::string gpu = "cuda:" + std::to_string(index);
    if (name == gpu || name == "cuda") return {gpu};
    choices += ", " + gpu;
  }
  throw std::runtime_error("there is no device '" + name + "'; this machine and this build of libtorch offer " +
                           choices);
}

class TorchBackend : public Backend {
 public:
  std::string version() const override { return "libtorch " TORCH_VERSION; }

  void check_device(const std::string& device) const override { present_device(device); }

  int use_threads(int threads) const override {
    if (threads > 0) at::set_num_threads(threads);
    return at::get_num_threads();
  }

  std::unique_ptr<MaskedNetwork> load_encoder(const EncoderConfig& config, const Checkpoint& checkpoint,
                                              const std::string& device) const override {
    const auto load = config.family == EncoderConfig::Family::xlnet ? load_xlnet : load_masked_encoder;
    return load(config, checkpoint, present_device(device));
  }

  std::unique_ptr<TextNetwork> load_text_network(const Seq2SeqConfig& config, const Checkpoint& checkpoint,
                                                 const std::string& device) const override {
    return lexgrid::load_text_network(config, checkpoint, present_device(device));
  }

  std::vector<float> read_embeddings(const EncoderConfig& config, const Checkpoint& checkpoint) const override {
    return read_word_embeddings(config, checkpoint);
  }

  void for_each(std::size_t count, const std::function<void(std::size_t)>& work) const override {
    // at::parallel_for would be serial here, where OpenMP is not compiled in.
    const auto threads = std::min(count, static_cast<std::size_t>(at::get_num_threads()));
    std::vector<std::future<void>> parts;
    parts.reserve(threads);
    for (std::size_t part = 0; part < threads; ++part) {
      parts.push_back(std::async(std::launch::async, [=, &work] {
        for (std::size_t i = count * part / threads; i < count * (part + 1) / threads; ++i) work(i);
      }));
    }
    for (auto& part : parts) part.get();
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
