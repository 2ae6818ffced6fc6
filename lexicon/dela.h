#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "core/parameters.h"

namespace lexgrid {

/// One reading of a form, as in `houses,house.N+Conc:p`.
struct DelaEntry {
  std::string lemma;
  /// Such as "N", without what follows a "+".
  std::string category;
  /// The inflection codes. An entry without any has one empty code.
  std::vector<std::string> codes;

  /// `codes` is all that follows the full stop.
  static DelaEntry make(std::string lemma, std::string_view codes);

  auto operator<=>(const DelaEntry&) const = default;
};

/// A dictionary of inflected forms in Unitex's DELA format.
class Dela {
 public:
  using Visit = std::function<void(const std::string& form, const std::string& lemma)>;

  virtual ~Dela() = default;

  /// Returns the readings of a form, which must match exactly, including its case.
  virtual std::vector<DelaEntry> entries(const std::string& form) const = 0;

  /// Visits each form that has no space or hyphen, with each of its lemmas. The others are left out since Portuguese
  /// has many millions of them.
  virtual void for_each_simple_word(const Visit& visit) const = 0;
};

/// Loads a `.bin` file with its `.inf` beside it, or DELAF text. An empty path gives a dictionary without words.
std::unique_ptr<Dela> load_dela(const std::filesystem::path& path);
/// Looks the word up as it is spelt and in lowercase, and returns its lemmas in lowercase. An unlisted word is its own
/// lemma.
std::set<std::string> lemmas_of(const Dela& dela, const std::string& word);

/// Declares the parameter `dictionary`, whose file `check` validates.
ParameterSpec dictionary_parameter(void (*check)(const std::filesystem::path& path, const std::string& language));

/// Throws for a dictionary that is damaged, or plainly of another language.
void check_dela_words(const std::filesystem::path& path, const std::string& language);

/// Returns the other files that the dictionary needs, which for a `.bin` is its `.inf`.
std::vector<std::filesystem::path> dela_companions(const std::filesystem::path& path);

std::unique_ptr<Dela> load_dela_automaton(const std::filesystem::path& path);
std::unique_ptr<Dela> load_dela_text(const std::filesystem::path& path);

/// Adds the feminine and plural forms of each participle in "o", where the dictionary lacks them. The Spanish one lists
/// only the masculine singular, since the other three are always regular.
std::unique_ptr<Dela> with_agreeing_participles(std::unique_ptr<Dela> listed);

// A backslash makes the next character plain text.

/// Returns the index of the first unescaped `wanted`, or npos.
std::size_t find_unescaped(std::string_view text, char wanted, std::size_t from = 0);
std::string unescape(std::string_view text);

}  // namespace lexgrid
