#pragma once

#include <cstdint>

#include <c10/core/Device.h>

namespace lexgrid {

/// See Backend::free_memory. On a CPU it is the least that the machine, the job's control groups and `ulimit` allow.
std::uint64_t free_memory_of(c10::Device device);

}  // namespace lexgrid
