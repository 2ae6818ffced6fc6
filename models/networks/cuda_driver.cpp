#include "models/networks/cuda_driver.h"

#include <stdexcept>
#include <string>

#include <dlfcn.h>

namespace lexgrid {

// The driver is asked directly, since libtorch tells a capability only through headers that need the CUDA toolkit.
int compute_capability(int gpu) {
  static void* const driver = ::dlopen("libcuda.so.1", RTLD_LAZY);
  const auto succeeds = [](const char* name, auto... arguments) {
    void* const function = driver == nullptr ? nullptr : ::dlsym(driver, name);
    return function != nullptr && reinterpret_cast<int (*)(decltype(arguments)...)>(function)(arguments...) == 0;
  };
  constexpr int major_attribute = 75;  // CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR
  int device = 0;
  int major = 0;
  if (succeeds("cuInit", 0U) && succeeds("cuDeviceGet", &device, gpu) &&
      succeeds("cuDeviceGetAttribute", &major, major_attribute, device))
    return major;
  throw std::runtime_error("NVIDIA's driver does not tell the compute capability of cuda:" + std::to_string(gpu));
}

}  // namespace lexgrid
