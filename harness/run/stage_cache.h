#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/proposal.h"

namespace lexgrid {

/// Finished stages, one file for each key. Any number of processes may share the folder.
class StageCache {
 public:
  static constexpr const char* folder_name = "stages-2";

  explicit StageCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// A damaged stage counts as absent.
  bool has(const std::string& key) const { return payload_of(key).has_value(); }
  /// Empty for a stage that is absent or damaged.
  std::optional<Generation> load(const std::string& key) const;
  /// Atomic. Throws where the file cannot be written.
  void store(const Generation& generation) const;

 private:
  std::optional<std::string> payload_of(const std::string& key) const;
  std::filesystem::path path_of(const std::string& key) const;

  std::filesystem::path folder_;
};

}  // namespace lexgrid
