#pragma once

namespace lexgrid {

/// Sets up the process's heap, and libtorch's use of it, so that a network's tensors reuse the memory of earlier ones.
void prepare_heap();

}  // namespace lexgrid
