#include "datasets/wordnet.h"

#include <algorithm>
#include <unordered_map>

#include "core/error.h"
#include "core/io/text_file.h"
#include "core/text.h"

namespace lexgrid {
namespace {

/// The lines of the data files by their first field, which is the offset that the index gives.
using Synsets = std::unordered_map<std::string_view, std::string_view>;

Synsets by_first_field(std::string_view text) {
  Synsets lines;
  for (const std::string_view line : split(text, '\n')) {
    if (const std::size_t space = line.find(' '); space != std::string_view::npos) {
      lines.emplace(line.substr(0, space), line.substr(space + 1));
    }
  }
  return lines;
}

}  // namespace

std::vector<std::filesystem::path> wordnet_companions(const std::filesystem::path& index) {
  const auto folder = index.parent_path();
  return {folder / "data.noun", folder / "data.verb", folder / "data.adj", folder / "data.adv"};
}

std::vector<WordLevel> wordnet_examples(const std::filesystem::path& senses, const std::filesystem::path& index,
                                        Reporter& reporter) {
  std::vector<std::string> texts{read_text(index)};
  for (const auto& path : wordnet_companions(index)) texts.push_back(read_text(path));
  std::vector<Synsets> tables;
  std::ranges::transform(texts, std::back_inserter(tables), by_first_field);
  const Synsets& offsets = tables.front();

  std::vector<WordLevel> examples;
  const std::vector<WordLevel> listed = read_level_list(senses, reporter);
  std::size_t unknown = 0;
  for (const WordLevel& sense : listed) {
    const std::size_t mark = sense.word.find('%');
    // The key's part of speech counts the data files from 1. The fifth is a kind of adjective.
    const std::size_t part = parse_number<std::size_t>(std::string_view(sense.word).substr(mark + 1, 1)).value_or(0);
    const auto entry = offsets.find(sense.word);
    if (entry == offsets.end() || part < 1 || part > 5) {
      if (++unknown <= listed.size() / 1000) continue;
      throw Error(Location{senses.string(), sense.line}, "{} has no sense '{}'; is it of another version?",
                  index.string(), sense.word);
    }
    const Synsets& synsets = tables[part == 5 ? 3 : part];
    const auto synset = synsets.find(split(entry->second, ' ').front());
    if (synset == synsets.end())
      throw Error("the data files beside {} lack its sense '{}'", index.string(), sense.word);

    std::string lemma = sense.word.substr(0, mark);
    std::ranges::replace(lemma, '_', ' ');
    const auto between_quotes = split(split(synset->second, '|').back(), '"');
    for (std::size_t i = 1; i + 1 < between_quotes.size(); i += 2) {
      examples.push_back({sense.line, lemma, sense.level, std::string(trim(between_quotes[i]))});
    }
  }
  return examples;
}

}  // namespace lexgrid
