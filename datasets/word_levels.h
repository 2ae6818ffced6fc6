#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/reporter.h"

namespace lexgrid {

/// A word or a phrase with its CEFR level.
struct WordLevel {
  std::size_t line = 0;
  std::string word;
  /// From 1 for A1.
  int level = 0;
  /// Empty in a list without examples.
  std::string example;
};

// Both take a header that names the columns in any order, and ignore its other columns.

/// Rows of a word, a sentence that holds it, and its level there.
std::vector<WordLevel> read_level_examples(const std::filesystem::path& path, Reporter& reporter);
/// Rows of a word and its level.
std::vector<WordLevel> read_level_list(const std::filesystem::path& path, Reporter& reporter);

/// For CEFR-J's list, which ends at B2: its companion for C1 and C2, if that lies beside it.
std::vector<std::filesystem::path> level_list_companions(const std::filesystem::path& path);

/// Whether the file's rows are of a WordNet sense key, such as `abandon%2:31:00::`, and a level.
bool is_sense_list(const std::filesystem::path& path);

}  // namespace lexgrid
