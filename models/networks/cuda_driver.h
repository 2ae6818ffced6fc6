#pragma once

#include <cstdint>

// `gpu` counts the visible devices from 0. Both functions throw where NVIDIA's driver does not answer.
namespace lexgrid {

/// Whether a GPU's compute capability is at least 8, as TF32, bf16 and the flash kernel need.
bool is_ampere_or_later(int gpu);

/// The bytes of a GPU's memory, whether in use or not.
std::uint64_t gpu_memory(int gpu);

}  // namespace lexgrid
