#include <stdexcept>

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <torch/version.h>

#include "models/networks/backend.h"
#include "models/networks/masked_encoder.h"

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
    return load_masked_encoder(config, checkpoint, present_device(device));
  }
};

}  // namespace

const Backend& torch_backend() {
  static const TorchBackend backend;
  return backend;
}

}  // namespace lexgrid
