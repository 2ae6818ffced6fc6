#pragma once

#include <optional>

#include "lexicon/dela.h"
#include "lexicon/forms.h"

namespace lexgrid {

/// Finds a word's other forms in a DELA dictionary.
class Inflector {
 public:
  explicit Inflector(const std::filesystem::path& dictionary);

  /// Returns the word in the wanted form: the word itself if it can be that form, else the first such form of one of
  /// its lemmas in the wanted category. A word that is not listed is tried in lowercase, and keeps its capital. Returns
  /// nothing if there is none.
  std::optional<std::string> inflect(const std::string& word, const DelaForm& wanted) const;

  /// Inflects the phrase's first word, and keeps the others.
  std::optional<std::string> inflect_phrase(const std::string& phrase, const DelaForm& wanted) const;

  const Dela& dela() const { return *dela_; }

 private:
  /// The place of a simple word in `forms_`, with the hash of one of its lemmas.
  struct Indexed {
    std::size_t lemma_hash = 0;
    std::uint32_t start = 0;
    std::uint32_t size = 0;
  };

  std::optional<std::string> listed_form(const std::string& word, const DelaForm& wanted) const;
  std::optional<std::string> form_of(const std::string& lemma, const DelaForm& wanted) const;

  std::unique_ptr<Dela> dela_;
  std::string forms_;
  std::vector<Indexed> index_;
};

/// Throws for a dictionary that is damaged or of another language, and for a language whose codes are not known.
void check_dela(const std::filesystem::path& path, const std::string& language);

}  // namespace lexgrid
