#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lexgrid {

/// Reads a wordnet in the form of the Open Multilingual Wordnet's `.tab` files, also as a spreadsheet saves it. A row
/// holds a synset, a type and a word, in any order, and rows above the first lemma are a title or a header. Returns
/// the distinct lemmas of each synset, without definitions, examples and the marks for words that the language lacks.
/// Throws, naming the line, for a row of another form.
std::vector<std::vector<std::string>> read_synsets(const std::filesystem::path& path);

}  // namespace lexgrid
