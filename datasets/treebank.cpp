#include "datasets/treebank.h"

#include <algorithm>
#include <array>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/io/text_file.h"

namespace lexgrid {
namespace {

WordTag read_tag(std::string_view part_of_speech, std::string_view features, const Location& location) {
  constexpr std::array universal{"ADJ",  "ADP",  "ADV",   "AUX",   "CCONJ", "DET", "INTJ", "NOUN", "NUM",
                                 "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"};
  if (std::ranges::find(universal, part_of_speech) == universal.end()) {
    throw Error(location, "the fourth column must be a universal part of speech such as NOUN, not '{}'",
                abbreviate(part_of_speech));
  }
  auto pairs = features == "_" ? std::vector<std::string_view>() : split(features, '|');
  if (std::ranges::any_of(pairs, [](std::string_view pair) { return split(pair, '=').size() != 2; })) {
    throw Error(location, "the sixth column must be _ or features such as Number=Sing, not '{}'", abbreviate(features));
  }
  std::ranges::sort(pairs);
  return {std::string(part_of_speech), fmt::to_string(fmt::join(pairs, "|"))};
}

}  // namespace

Treebank read_treebank(const std::filesystem::path& path) {
  const std::string text = read_text(path, resource_encoding());
  Treebank treebank;
  Location location{path.string()};
  for (const std::string_view line : split(text, '\n')) {
    ++location.line;
    if (trim(line).empty() || trim(line).starts_with('#')) continue;
    auto cells = split(line, '\t');
    std::ranges::transform(cells, cells.begin(), trim);
    // A range is a token of several words, and a decimal an empty node.
    const std::size_t joint = cells[0].find_first_of("-.");
    const auto number = parse_number<std::size_t>(cells[0].substr(0, joint));
    if (cells.size() < 6 || !number) {
      throw Error(location, "expected CoNLL-U's columns, split by tabs and beginning with the word's number");
    }
    if (joint != std::string_view::npos) continue;
    if (number == 1U) {
      treebank.words.emplace_back();
      treebank.tags.emplace_back();
    }
    if (treebank.words.empty() || number != treebank.words.back().size() + 1) {
      throw Error(location, "word {} does not follow the word before it", cells[0]);
    }
    treebank.words.back().emplace_back(cells[1]);
    treebank.tags.back().push_back(read_tag(cells[3], cells[5], location));
  }
  if (treebank.words.empty()) throw Error("{} holds no sentences", path.string());
  return treebank;
}

}  // namespace lexgrid
