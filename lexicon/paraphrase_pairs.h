#pragma once

#include <filesystem>
#include <string>
#include <unordered_set>

namespace lexgrid {

/// The pairs of a paraphrase database, without regard to case.
class ParaphrasePairs {
 public:
  /// Reads PPDB's lines of `[JJ] ||| phrase ||| paraphrase ||| ...`, which may be packed with gzip, or rows of a phrase
  /// and a paraphrase.
  explicit ParaphrasePairs(const std::filesystem::path& path);

  bool lists(std::string_view phrase, std::string_view paraphrase) const;

 private:
  void read_ppdb(const std::filesystem::path& path);
  void read_rows(const std::filesystem::path& path);

  std::unordered_set<std::string> pairs_;
};

}  // namespace lexgrid
