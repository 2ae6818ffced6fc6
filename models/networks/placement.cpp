#include "models/networks/placement.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <string_view>

#include <ATen/Context.h>

#include "models/networks/cuda_driver.h"

namespace lexgrid {
namespace {

/// In the order of Precision.
constexpr std::array precision_names{"fp32", "tf32", "bf16", "fp16", "int8"};

struct InstructionSet {
  std::string device;
  const CpuKernels* kernels = nullptr;
  const CpuKernels* exact_kernels = nullptr;
};

/// Those that this CPU has, fastest first. The last is the code that a GPU runs, for checking it without one.
std::vector<InstructionSet> instruction_sets() {
  std::vector<InstructionSet> sets;
#ifdef __x86_64__
  const bool avx512 =
      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq");
  if (avx512 && __builtin_cpu_supports("avx512vnni"))
    sets.push_back({"cpu:vnni", &avx512_kernels, &vnni_exact_kernels});
  if (avx512) sets.push_back({"cpu:avx512", &avx512_kernels, &avx512_exact_kernels});
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    sets.push_back({"cpu:avx2", &avx2_kernels, &avx2_exact_kernels});
#endif
  sets.push_back({"cpu:portable", &portable_kernels, &portable_exact_kernels});
  sets.push_back({"cpu:torch", nullptr});
  return sets;
}

/// Empty where the CPU has no instructions for bf16.
std::optional<Placement> cpu_in_bf16() {
#ifdef __x86_64__
  // libtorch multiplies with AMX, whose tiles do many times the work of a vector instruction.
  if (at::hasMKLDNN() && __builtin_cpu_supports("amx-bf16")) return Placement{.precision = Precision::bf16};
  if (__builtin_cpu_supports("avx512bf16")) return Placement{.precision = Precision::bf16, .kernels = &bf16_kernels};
#endif
  return std::nullopt;
}

std::string listed(const std::vector<std::string>& names) {
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "" : ", ") + name;
  return text;
}

Placement find_device(const std::string& name, bool exact = false) {
  for (const auto& [device, kernels, exact_kernels] : instruction_sets()) {
    if (name == "cpu" || name == device) return {.kernels = exact ? exact_kernels : kernels, .is_exact = exact};
  }
  const std::vector<std::string> devices = present_devices();
  const auto found = std::ranges::find(devices, name == "cuda" ? "cuda:0" : name);
  if (found != devices.end()) return {.device = *found};
  throw std::runtime_error("there is no device '" + name + "'; this machine and this build of libtorch offer " +
                           listed(devices));
}

}  // namespace

std::vector<std::string> present_devices() {
  std::vector<std::string> devices{"cpu"};
  for (std::size_t gpu = 0; gpu < at::getNumGPUs(); ++gpu) devices.push_back("cuda:" + std::to_string(gpu));
  for (const InstructionSet& set : instruction_sets()) devices.push_back(set.device);
  return devices;
}

std::vector<std::string> precisions_of(const std::string& device) {
  const Placement placement = find_device(device);
  if (placement.device.is_cuda()) {
    if (is_ampere_or_later(placement.device.index())) return {"fp32", "tf32", "bf16", "fp16"};
    return {"fp32", "fp16"};
  }
  if (placement.kernels == nullptr) return {"fp32", "bf16", "fp16"};
  if (device == "cpu" && cpu_in_bf16()) return {"fp32", "bf16", "int8"};
  return {"fp32", "int8"};
}

Placement Placement::of(const Processor& processor) {
  const std::vector<std::string> choices = precisions_of(processor.device);
  if (std::ranges::count(choices, processor.precision) == 0) {
    throw std::runtime_error("the device " + processor.device + " cannot compute in " + processor.precision +
                             "; it offers " + listed(choices));
  }
  if (const auto own = cpu_in_bf16(); own && processor.device == "cpu" && processor.precision == "bf16") return *own;
  Placement placement = find_device(processor.device, processor.precision == "int8");
  placement.precision =
      static_cast<Precision>(std::ranges::find(precision_names, processor.precision) - precision_names.begin());
  return placement;
}

at::ScalarType Placement::activations() const {
  if (kernels == nullptr && precision == Precision::bf16) return at::kBFloat16;
  return precision == Precision::fp16 ? at::kHalf : at::kFloat;
}

at::Tensor Placement::multiplying(const std::function<at::Tensor()>& product) const {
  if (!device.is_cuda()) return product();
  // The product is only queued here, so the lock is short.
  static std::mutex switching;
  const std::scoped_lock lock(switching);
  at::globalContext().setAllowTF32CuBLAS(precision == Precision::tf32);
  return product();
}

bool means_out_of_memory(const c10::Error& error) {
  // cuBLAS, cuDNN and cuSOLVER each have a status that ends as the last of these does.
  constexpr std::array phrases{"can't allocate memory", "out of memory", "_STATUS_ALLOC_FAILED"};
  const std::string_view message = error.what_without_backtrace();
  return dynamic_cast<const c10::OutOfMemoryError*>(&error) != nullptr ||
         std::ranges::any_of(phrases, [&](const char* phrase) { return message.find(phrase) != message.npos; });
}

}  // namespace lexgrid
