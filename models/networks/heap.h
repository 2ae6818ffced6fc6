#pragma once

#include <malloc.h>

namespace lexgrid {

/// Sets the heap up for running networks. Each layer frees tensors of the sizes that the next asks for, and kept in the
/// heap they cost no page faults.
inline void keep_tensors_in_heap() {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
}

/// While it lives, each large tensor has pages of its own, which go back to the system with it. In the heap, those that
/// are read and then packed would leave holes between the weights, over which later batches would spread.
struct TensorsOutsideHeap {
  TensorsOutsideHeap() { mallopt(M_MMAP_THRESHOLD, 256 << 10); }
  TensorsOutsideHeap(const TensorsOutsideHeap&) = delete;
  TensorsOutsideHeap& operator=(const TensorsOutsideHeap&) = delete;
  ~TensorsOutsideHeap() { keep_tensors_in_heap(); }
};

}  // namespace lexgrid
