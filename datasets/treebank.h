#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/word_tag.h"

namespace lexgrid {

/// By sentence, then by word.
struct Treebank {
  std::vector<std::vector<std::string>> words;
  std::vector<std::vector<WordTag>> tags;
};

/// Reads the syntactic words of a CoNLL-U file: "de" and "el", not "del".
Treebank read_treebank(const std::filesystem::path& path);

}  // namespace lexgrid
