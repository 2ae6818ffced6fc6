#include "models/vectors/word_vectors.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "core/error.h"
#include "core/text.h"
#include "models/tokenizers/tokenizer.h"
#include "models/vectors/sources.h"

namespace lexgrid {
namespace {

using Knows = std::function<bool(const std::string& word)>;

/// Vectors do not say what language they are of, but these are among each one's commonest words, and rare elsewhere.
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

void check_language(const Knows& knows, const std::filesystem::path& path, const std::string& language) {
  const auto own = marker_words().find(language);
  if (own == marker_words().end() || std::ranges::count_if(own->second, knows) >= 5) return;
  for (const auto& [other, markers] : marker_words()) {
    if (!std::ranges::all_of(markers, knows)) continue;
    throw Error("the words of {} are of the language '{}', but the dataset's is '{}'", path.string(), other, language);
  }
}

/// fastText's published files are named as in cc.es.300.bin and wiki.es.vec.
void check_name(const std::filesystem::path& path, const std::string& language) {
  const std::string name = path.filename();
  const auto parts = split(name, '.');
  if (parts.size() < 3 || (parts[0] != "cc" && parts[0] != "wiki") || parts[1].size() != 2) return;
  if (language.size() == 2 && parts[1] != language) {
    throw Error("{} holds vectors of the language '{}', but the dataset's is '{}'", name, parts[1], language);
  }
}

}  // namespace

std::unique_ptr<WordVectors> load_word_vectors(const std::filesystem::path& path) {
  if (std::filesystem::is_directory(path)) return load_model_embeddings(path);
  return is_fasttext_model(path) ? load_fasttext_model(path) : load_text_vectors(path);
}

void check_word_vectors(const std::filesystem::path& path, const std::string& language) {
  if (std::filesystem::is_directory(path)) {
    const Tokenizer tokenizer = load_tokenizer(path);
    const auto is_one_piece = [&](const std::string& word) {
      const auto pieces = tokenizer.segmenter->encode(' ' + word);
      return pieces.size() == 1 && !tokenizer.special_tokens.contains(pieces.front());
    };
    return check_language(is_one_piece, path, language);
  }
  check_name(path, language);
  constexpr std::size_t commonest = 2000;
  const auto first = (is_fasttext_model(path) ? scan_fasttext_model : scan_text_vectors)(path, commonest);
  check_language([&](const std::string& word) { return std::ranges::count(first, word) > 0; }, path, language);
}

}  // namespace lexgrid
