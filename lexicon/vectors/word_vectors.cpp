#include "lexicon/vectors/word_vectors.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "core/vocabulary.h"
#include "lexicon/vectors/sources.h"
#include "models/model_folder.h"

namespace lexgrid {
namespace {

/// fastText's published files are named as in cc.es.300.bin and wiki.es.vec.
void check_name(const std::filesystem::path& path, const std::string& language) {
  const std::string name = path.filename();
  const auto parts = split(name, '.');
  if (parts.size() < 3 || (parts[0] != "cc" && parts[0] != "wiki") || parts[1].size() != 2) return;
  if (language.size() == 2 && parts[1] != language) {
    throw Error("{} holds vectors of the language '{}', but the dataset's is '{}'", name, parts[1], language);
  }
}

std::vector<std::string> scan(const std::filesystem::path& path, std::size_t count) {
  if (is_spacy_vectors(path)) return scan_spacy_vectors(path, count);
  return is_fasttext_model(path) ? scan_fasttext_model(path, count) : scan_text_vectors(path, count);
}

}  // namespace

std::unique_ptr<WordVectors> load_word_vectors(const std::filesystem::path& path, Reporter& reporter) {
  if (std::filesystem::is_directory(path)) return load_model_embeddings(path);
  if (is_spacy_vectors(path)) return load_spacy_vectors(path);
  return is_fasttext_model(path) ? load_fasttext_model(path) : load_text_vectors(path, reporter);
}

std::vector<std::filesystem::path> word_vectors_companions(const std::filesystem::path& path) {
  return is_spacy_vectors(path) ? spacy_companions(path) : std::vector<std::filesystem::path>();
}

void check_word_vectors(const std::filesystem::path& path, const std::string& language) {
  if (std::filesystem::is_directory(path)) return check_model_language(path, language);
  check_name(path, language);
  constexpr std::size_t commonest = 2000;
  const auto first = scan(path, commonest);
  check_vocabulary([&](const std::string& word) { return std::ranges::count(first, word) > 0; }, path, language);
}

}  // namespace lexgrid
