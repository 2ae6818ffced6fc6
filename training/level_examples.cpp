#include "training/level_examples.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "datasets/wordnet.h"
#include "strategies/morphology/dela.h"

namespace lexgrid {
namespace {

/// The word or phrase as it is, in any case; else with any of its words inflected.
std::optional<Span> find_form(const WordLevel& row, const Dela* dela) {
  const auto tokens = split_into_tokens(row.example);
  const auto wanted = split_into_tokens(row.word);
  const auto is_same = [](std::string_view token, std::string_view word) { return caseless(token) == caseless(word); };
  const auto is_form = [&](std::string_view token, std::string_view word) {
    // The possessive is part of its token.
    const std::string_view bare = token.substr(0, std::min(token.find('\''), token.find("’")));
    return is_same(token, word) || is_same(bare, word) ||
           (dela != nullptr && lemmas_of(*dela, std::string(bare)).contains(lowercase(word)));
  };
  auto found = std::ranges::search(tokens, wanted, is_same);
  if (found.empty()) found = std::ranges::search(tokens, wanted, is_form);
  if (found.empty()) return std::nullopt;
  const auto offset = [&](std::string_view token) {
    return static_cast<std::size_t>(token.data() - row.example.data());
  };
  return Span{offset(found.front()), offset(found.back()) + found.back().size()};
}

std::string shortest_lemma(const std::string& word, const Dela* dela) {
  if (dela == nullptr) return caseless(word);
  return std::ranges::min(lemmas_of(*dela, word), {}, [](const std::string& lemma) { return lemma.size(); });
}

}  // namespace

std::vector<LevelExample> locate_level_examples(const std::filesystem::path& path, const std::filesystem::path& wordnet,
                                                const std::filesystem::path& dictionary) {
  const bool of_senses = is_sense_list(path);
  if (of_senses && wordnet.empty()) {
    throw Error("{} lists WordNet's senses; set 'wordnet' to wordnet-en, or to an index.sense", path.string());
  }
  const auto dela = dictionary.empty() ? nullptr : load_dela(dictionary);
  std::vector<LevelExample> examples;
  for (const WordLevel& row : of_senses ? wordnet_examples(path, wordnet) : read_level_examples(path)) {
    if (const auto span = find_form(row, dela.get())) {
      examples.push_back({row, *span, shortest_lemma(row.word, dela.get())});
    } else if (!of_senses) {
      throw Error(Location{path.string(), row.line},
                  "'{}' is missing from its example '{}'; write it as it stands there", row.word,
                  abbreviate(row.example));
    }
  }
  return examples;
}

}  // namespace lexgrid
