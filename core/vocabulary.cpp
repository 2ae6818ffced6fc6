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

}  // namespace

void check_vocabulary(const std::function<bool(const std::string& word)>& knows, const std::filesystem::path& path,
                      const std::string& language) {
  const auto own = marker_words().find(language);
  if (own == marker_words().end() || std::ranges::count_if(own->second, knows) >= 5) return;
  for (const auto& [other, markers] : marker_words()) {
    if (!std::ranges::all_of(markers, knows)) continue;
    throw Error("the words of {} are of the language '{}', but the dataset's is '{}'", path.string(), other, language);
  }
}

}  // namespace lexgrid
