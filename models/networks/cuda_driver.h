#pragma once

namespace lexgrid {

/// The major part of a GPU's compute capability: 8 for Ampere, 9 for Hopper. `gpu` counts the visible devices from 0.
/// Throws where NVIDIA's driver does not answer.
int compute_capability(int gpu);

}  // namespace lexgrid
