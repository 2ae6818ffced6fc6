#include "models/networks/cuda_driver.h"

#include <stdexcept>
#include <string>

#include <dlfcn.h>

namespace lexgrid {
namespace {

// The driver is asked directly, since libtorch tells such things only through headers that need the CUDA toolkit.
template <typename... Arguments>
bool driver_succeeds(const char* name, Arguments... arguments) {
  static void* const driver = ::dlopen("libcuda.so.1", RTLD_LAZY);
  void* const function = driver == nullptr ? nullptr : ::dlsym(driver, name);
  return function != nullptr && reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
}

/// Calls a function of the driver whose last argument is a device.
template <typename... Arguments>
void ask_about_gpu(int gpu, const char* name, Arguments... arguments) {
  int device = 0;
  if (!driver_succeeds("cuInit", 0U) || !driver_succeeds("cuDeviceGet", &device, gpu) ||
      !driver_succeeds(name, arguments..., device)) {
    throw std::runtime_error("NVIDIA's driver does not answer " + std::string(name) +
                             " for cuda:" + std::to_string(gpu));
  }
}

}  // namespace

bool is_ampere_or_later(int gpu) {
  constexpr int major_attribute = 75;  // CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR
  int major = 0;
  ask_about_gpu(gpu, "cuDeviceGetAttribute", &major, major_attribute);
  return major >= 8;
}

std::uint64_t gpu_memory(int gpu) {
  std::size_t bytes = 0;
  ask_about_gpu(gpu, "cuDeviceTotalMem_v2", &bytes);
  return bytes;
}

}  // namespace lexgrid
