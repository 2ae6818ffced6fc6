#include "lexicon/dela.h"

#include <map>

#include "core/error.h"
#include "core/text.h"

namespace lexgrid {
namespace {

/// Raise it when a dictionary's file is read to say something else.
constexpr std::size_t dela_version = 2;

/// Takes the place of an optional dictionary that the language lacks.
class EmptyDela : public Dela {
 public:
  std::vector<DelaEntry> entries(const std::string& /*form*/) const override { return {}; }
  void for_each_simple_word(const Visit& /*visit*/) const override {}
};

}  // namespace

DelaEntry DelaEntry::make(std::string lemma, std::string_view codes) {
  const auto parts = split(codes, ':');
  DelaEntry entry{std::move(lemma), std::string(split(parts.front(), '+').front()), {parts.begin() + 1, parts.end()}};
  if (entry.codes.empty()) entry.codes.emplace_back();
  return entry;
}

std::unique_ptr<Dela> load_dela(const std::filesystem::path& path) {
  if (path.empty()) return std::make_unique<EmptyDela>();
  return with_agreeing_participles(path.extension() == ".bin" ? load_dela_automaton(path) : load_dela_text(path));
}

std::set<std::string> lemmas_of(const Dela& dela, const std::string& word) {
  std::set<std::string> lemmas;
  for (const std::string& spelling : {word, lowercase(word)}) {
    for (const DelaEntry& entry : dela.entries(spelling)) lemmas.insert(lowercase(entry.lemma));
  }
  if (lemmas.empty()) lemmas.insert(lowercase(word));
  return lemmas;
}

ParameterSpec dictionary_parameter(void (*check)(const std::filesystem::path& path, const std::string& language)) {
  return {.name = "dictionary",
          .default_value = Resource{"dela-{language}"},
          .help = "A dictionary of inflected forms: a DELA .bin with its .inf beside it, or DELAF text.",
          .resource = {.check = check, .companions = dela_companions, .versions = {dela_version}}};
}

void check_dela_words(const std::filesystem::path& path, const std::string& language) {
  const auto dela = load_dela(path);
  dela->for_each_simple_word([](const std::string& /*form*/, const std::string& /*lemma*/) {});

  const std::map<std::string, std::string> markers{
      {"de", "waren"}, {"en", "were"}, {"es", "fueron"}, {"it", "furono"}, {"pt", "foram"}};
  if (!markers.contains(language) || !dela->entries(markers.at(language)).empty()) return;
  for (const auto& [other, word] : markers) {
    if (dela->entries(word).empty()) continue;
    throw Error("{} is a dictionary of the language '{}', to judge by its words, but the dataset's is '{}'",
                path.string(), other, language);
  }
}

std::vector<std::filesystem::path> dela_companions(const std::filesystem::path& path) {
  if (path.extension() != ".bin") return {};
  return {std::filesystem::path(path).replace_extension(".inf")};
}

std::size_t find_unescaped(std::string_view text, char wanted, std::size_t from) {
  for (std::size_t i = from; i < text.size(); i += text[i] == '\\' ? 2 : 1) {
    if (text[i] == wanted) return i;
  }
  return std::string_view::npos;
}

std::string unescape(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\' && i + 1 < text.size()) ++i;
    plain += text[i];
  }
  return plain;
}

}  // namespace lexgrid
