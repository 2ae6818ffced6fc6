#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace lexgrid {

/// Whether the text begins with WordNet's name for a synset, such as "00001740-a".
bool starts_with_synset(std::string_view text);

/// Reads a `.tab` file of the Open Multilingual Wordnet, whose lines hold a synset, a type and a word. Returns the
/// distinct lemmas of each synset, without definitions, examples and the marks for words that the language lacks.
/// Throws, naming the line, for one of another form.
std::vector<std::vector<std::string>> read_synsets(const std::filesystem::path& path);

}  // namespace lexgrid
