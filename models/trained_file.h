#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lexgrid {

/// What a trainer makes. Users keep these files, so every later version must read each format that was released.
struct TrainedFile {
  static constexpr std::size_t format = 1;

  /// The trainer's name.
  std::string kind;
  std::string language;
  /// Lines of a name and a value: what it was trained on, and how well it does.
  std::vector<std::vector<std::string>> report;
  /// In the kind's own encoding.
  std::string model;

  void write(const std::filesystem::path& path) const;

  /// Throws for a file that is damaged, of a newer format or of another kind, and for one of another language unless
  /// `language` is empty.
  static TrainedFile read(const std::filesystem::path& path, const std::string& kind, const std::string& language = "");
};

}  // namespace lexgrid
