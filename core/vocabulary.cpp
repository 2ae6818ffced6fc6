#include "core/vocabulary.h"

#include <algorithm>
#include <map>
#include <vector>

#include "core/error.h"

namespace lexgrid {
namespace {

/// A vocabulary does not say what language it is of, but these are among each one's commonest words, and rare
/// elsewhere.
const std::map<std::string, std::vector<std::string>>& marker_words() {
  static const std::map<std::string, std::vector<std::string>> words{
      {"ca", {"amb", "els", "dels", "aquest", "quan", "molt"}},
      {"de", {"und", "nicht", "sich", "auch", "wird", "eine"}},
      {"en", {"the", "which", "with", "that", "have", "from"}},
      {"es", {"pero", "cuando", "hasta", "tiene", "muy", "sus"}},
      {"fr", {"dans", "pour", "avec", "une", "sont", "cette"}},
      {"it", {"che", "della", "sono", "anche", "questo", "gli"}},
      {"pt", {"uma", "muito", "pelo", "foi", "seu", "ao"}}};
  return words;
}

/// Common nouns, verbs and adjectives, each of which the other languages here spell otherwise.
const std::map<std::string, std::vector<std::string>>& marker_headwords() {
  static const std::map<std::string, std::vector<std::string>> words{
      {"ca", {"feina", "ciutat", "començar", "canviar", "ràpid", "lleig"}},
      {"de", {"arbeit", "stadt", "beginnen", "ändern", "schnell", "klein"}},
      {"en", {"work", "city", "begin", "house", "quick", "small"}},
      {"es", {"trabajo", "ciudad", "empezar", "mujer", "bueno", "pequeño"}},
      {"fr", {"travail", "maison", "commencer", "changer", "rapide", "faible"}},
      {"it", {"lavoro", "città", "cominciare", "cambiare", "buono", "piccolo"}},
      {"pt", {"trabalho", "cidade", "começar", "mulher", "bom", "pequeno"}}};
  return words;
}

[[noreturn]] void refuse_language(const std::filesystem::path& path, const std::string& found,
                                  const std::string& wanted) {
  throw Error("the words of {} are of the language '{}', but the dataset's is '{}'", path.string(), found, wanted);
}

}  // namespace

void check_headwords(const std::function<bool(const std::string& word)>& knows, const std::filesystem::path& path,
                     const std::string& language) {
  const auto has_words_of = [&](const auto& marked) { return std::ranges::count_if(marked.second, knows) >= 4; };
  const auto own = marker_headwords().find(language);
  if (own != marker_headwords().end() && has_words_of(*own)) return;
  const auto other = std::ranges::find_if(marker_headwords(), has_words_of);
  if (other != marker_headwords().end()) refuse_language(path, other->first, language);
}

void check_vocabulary(const std::function<bool(const std::string& word)>& knows, const std::filesystem::path& path,
                      const std::string& language) {
  const auto own = marker_words().find(language);
  if (own == marker_words().end() || std::ranges::count_if(own->second, knows) >= 5) return;
  for (const auto& [other, markers] : marker_words()) {
    if (std::ranges::all_of(markers, knows)) refuse_language(path, other, language);
  }
}

}  // namespace lexgrid
