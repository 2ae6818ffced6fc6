#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/parameters.h"
#include "core/runtime.h"

namespace lexgrid {

/// A thesaurus in the MyThes format of LibreOffice, or a `.tab` file of the Open Multilingual Wordnet, in which each
/// synset is a sense. Words are in lowercase. It is not thread-safe.
class Thesaurus {
 public:
  struct Link {
    /// The numbers of senses that list the word as a synonym, and as a more general, similar or related term.
    std::size_t as_synonym = 0;
    std::size_t as_related = 0;
    bool is_antonym = false;
    /// The word in the case in which it is first listed.
    std::string_view spelling;

    double strength() const { return static_cast<double>(as_synonym) + static_cast<double>(as_related) / 2; }
  };
  using Links = std::map<std::string, Link>;

  /// Declares the parameter `thesaurus`.
  static ParameterSpec parameter();
  static const Thesaurus& shared(const Resource& file, Runtime& runtime);

  /// Throws, naming the line, for a file that is malformed or cut off.
  explicit Thesaurus(const std::filesystem::path& path, std::string language = {});
  Thesaurus(const Thesaurus&) = delete;
  Thesaurus& operator=(const Thesaurus&) = delete;

  const Links& links(const std::string& headword) const;

  /// Returns the headwords that have several words, in alphabetical order.
  std::vector<std::string> phrases() const;

 private:
  void read_mythes(const std::filesystem::path& path);
  void read_wordnet(const std::filesystem::path& path);

  std::string language_;
  std::string text_;
  std::unordered_map<std::string, std::vector<std::string_view>> senses_;
  mutable std::unordered_map<std::string, Links> links_;
};

/// Throws for a thesaurus that is malformed, or plainly of another language.
void check_thesaurus(const std::filesystem::path& path, const std::string& language);

}  // namespace lexgrid
