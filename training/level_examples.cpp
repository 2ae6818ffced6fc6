#include "training/level_examples.h"

#include <algorithm>

#include <unicode/uchar.h>

#include "core/error.h"
#include "core/text.h"
#include "datasets/target.h"
#include "datasets/wordnet.h"
#include "lexicon/dela.h"

namespace lexgrid {
namespace {

/// Split at apostrophes too, as in "cat's" and "l'eau".
std::vector<std::string_view> parts_of(std::string_view text) {
  std::vector<std::string_view> parts;
  for (std::string_view token : split_into_tokens(text)) {
    for (const std::string_view apostrophe : {"'", "’"}) {
      if (const std::size_t at = token.find(apostrophe); at != std::string_view::npos && at > 0) {
        parts.push_back(token.substr(0, at));
        token.remove_prefix(at + apostrophe.size());
      }
    }
    parts.push_back(token);
  }
  return parts;
}

/// The word or phrase as it is, in any case; else with any of its words inflected.
std::optional<Span> find_form(const WordLevel& row, const Dela* dela) {
  // Many scripts without letter case put no space around a word.
  if (in_categories(to_code_points(row.word).front(), U_GC_LO_MASK))
    return find_target({.sentence = row.example, .target = row.word});
  const auto tokens = parts_of(row.example);
  const auto wanted = parts_of(row.word);
  const auto is_same = [](std::string_view token, std::string_view word) { return caseless(token) == caseless(word); };
  const auto is_form = [&](std::string_view token, std::string_view word) {
    return is_same(token, word) || (dela != nullptr && lemmas_of(*dela, std::string(token)).contains(lowercase(word)));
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
                                                const std::filesystem::path& dictionary, Reporter& reporter) {
  const bool of_senses = is_sense_list(path);
  if (of_senses && wordnet.empty()) {
    throw Error("{} lists WordNet's senses; set 'wordnet' to wordnet-en, or to an index.sense", path.string());
  }
  const auto dela = dictionary.empty() ? nullptr : load_dela(dictionary);
  std::vector<LevelExample> examples;
  for (const WordLevel& row :
       of_senses ? wordnet_examples(path, wordnet, reporter) : read_level_examples(path, reporter)) {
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
