#pragma once

#include <filesystem>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/instance.h"

namespace lexgrid {

/// Ready neighbours: rows of a sentence, its target, and words from nearest to farthest. CENTAL's own files, which put
/// a language first and mark the target, are read too.
class NeighboursFile {
 public:
  explicit NeighboursFile(const std::filesystem::path& path);

  /// Throws where the file has no row for the instance.
  const std::vector<std::string>& of(const Instance& instance) const;

 private:
  std::string file_;
  std::unordered_map<std::string, std::vector<std::string>> words_;
};

}  // namespace lexgrid
