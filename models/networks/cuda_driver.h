#pragma once

#include <cstdint>

// `gpu` counts the visible devices from 0. Both functions throw where NVIDIA's driver does not answer.
namespace lexgrid {

/// The major part of a GPU's compute capability: 8 for Ampere, 9 for Hopper.
int compute_capability(int gpu);

/// The bytes of a GPU's memory, whether in use or not.
std::uint64_t gpu_memory(int gpu);

}  // namespace lexgrid
