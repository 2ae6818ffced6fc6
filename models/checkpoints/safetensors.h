#pragma once

#include <cstdint>
#include <filesystem>
#include <map>

#include "core/io/files.h"
#include "models/networks/backend.h"

namespace lexgrid {

/// A `.safetensors` file. Tensors that are not floating-point are left out.
class Safetensors : public Checkpoint {
 public:
  /// Reads the header alone, and throws unless the file holds all that it lists.
  explicit Safetensors(const std::filesystem::path& path);

  std::optional<StoredTensor> find(const std::string& name) const override;
  void read(const std::string& name, std::span<char> buffer) const override;

 private:
  struct Entry {
    StoredTensor tensor;
    std::uint64_t offset = 0;
  };

  File file_;
  std::map<std::string, Entry> entries_;
};

}  // namespace lexgrid
