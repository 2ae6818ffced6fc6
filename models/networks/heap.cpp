#include "models/networks/heap.h"

#include <cstdlib>
#include <memory>
#include <string>

#include <c10/core/CPUAllocator.h>
#include <malloc.h>

#include "models/networks/backend.h"

namespace lexgrid {
namespace {

/// libtorch's own allocator calls posix_memalign, for which glibc needs a hole larger than the block. The hole that a
/// tensor leaves is then too small for the next of its size, and the heap can grow by a tensor for every instance.
class ReusingAllocator : public c10::Allocator {
 public:
  c10::DataPtr allocate(std::size_t bytes) override {
    std::size_t room = bytes + alignment;
    void* const block = std::malloc(sizeof(void*) + room);
    if (block == nullptr) throw OutOfMemory("cannot allocate " + std::to_string(bytes) + " bytes for a tensor");
    // The block's address is kept just before the data.
    void* data = static_cast<void*>(static_cast<void**>(block) + 1);
    std::align(alignment, bytes, data, room);
    static_cast<void**>(data)[-1] = block;
    return {data, data, release, c10::Device(c10::kCPU)};
  }

  c10::DeleterFnPtr raw_deleter() const override { return release; }
  void copy_data(void* to, const void* from, std::size_t bytes) const override { default_copy_data(to, from, bytes); }

 private:
  static constexpr std::size_t alignment = 64;

  static void release(void* data) {
    if (data != nullptr) std::free(static_cast<void**>(data)[-1]);
  }
};

}  // namespace

void prepare_heap() {
  // Each layer frees tensors of the sizes that the next asks for. Kept in the heap, they cost no page faults.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
  // It is never destroyed, since libtorch may make tensors until the process ends.
  static auto* const allocator = new ReusingAllocator;
  c10::SetCPUAllocator(allocator, 1);
}

}  // namespace lexgrid
