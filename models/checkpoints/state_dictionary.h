#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "models/checkpoints/pickle.h"
#include "models/networks/backend.h"

namespace lexgrid {

/// A tensor as torch.save describes it: a strided view of a storage that others may share. Counts are in elements.
struct TensorView {
  StoredTensor tensor;
  std::string storage;
  std::uint64_t element_size = 0;
  std::uint64_t offset = 0;
  std::vector<std::uint64_t> strides;
  /// From the first element to the last, both included. It lies within the storage.
  std::uint64_t extent = 0;
};

struct StateDictionary {
  /// The floating-point ones.
  std::map<std::string, TensorView> tensors;
  /// Of every storage, by key.
  std::map<std::string, std::uint64_t> storage_bytes;
};

/// Throws unless the pickle is a dictionary of tensors and nothing else.
StateDictionary read_state_dictionary(const Pickle& pickle);

}  // namespace lexgrid
