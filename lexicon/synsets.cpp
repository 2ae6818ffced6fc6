#include "lexicon/synsets.h"

#include <algorithm>
#include <map>

#include "core/error.h"
#include "core/io/text_file.h"
#include "core/text.h"

namespace lexgrid {

bool starts_with_synset(std::string_view text) {
  constexpr std::size_t digits = 8;
  return text.find_first_not_of("0123456789") == digits && text[digits] == '-';
}

std::vector<std::vector<std::string>> read_synsets(const std::filesystem::path& path) {
  const std::string text = read_text(path, resource_encoding());
  std::map<std::string_view, std::size_t> places;
  std::vector<std::vector<std::string>> synsets;
  Location location{path.string()};
  for (const std::string_view line : split(text, '\n')) {
    ++location.line;
    if (trim(line).empty() || line.starts_with('#')) continue;
    const auto cells = split(line, '\t');
    if (cells.size() < 3 || !starts_with_synset(line))
      throw Error(location, "expected a synset, a type and a word, split by tabs, not '{}'", abbreviate(line));
    std::string word(trim(cells[2]));
    // MultiWordNet writes "GAP!" where Italian has no word, and WOLF has a few entries such as "cour|cours".
    const bool is_usable = !word.empty() && !word.ends_with("GAP!") && word.find('|') == std::string::npos;
    if (split(cells[1], ':').back() != "lemma" || !is_usable) continue;
    std::ranges::replace(word, '_', ' ');
    const auto [place, is_new] = places.try_emplace(cells[0], synsets.size());
    std::vector<std::string>& lemmas = is_new ? synsets.emplace_back() : synsets[place->second];
    if (std::ranges::count(lemmas, word) == 0) lemmas.push_back(std::move(word));
  }
  return synsets;
}

}  // namespace lexgrid
