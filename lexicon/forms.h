#pragma once

#include <string>
#include <vector>

#include "core/word_tag.h"

namespace lexgrid {

/// Whether two words have one part of speech and differ in no inflection that both have. An auxiliary counts as a verb,
/// a proper noun as a noun, and a gerund as a present participle.
bool same_form(const WordTag& first, const WordTag& second);

/// A grammatical form, in DELA's codes.
struct DelaForm {
  /// N, V, A or ADV. It is empty for the other parts of speech.
  std::string category;
  /// Inflection codes, of which any will do. "?" stands for any one character, and "" for an entry without a code.
  std::vector<std::string> codes;

  bool accepts(std::string_view code) const;
};

/// Whether `dela_form` knows the codes of the language's dictionary: it does for en, es and pt.
bool has_dela_codes(const std::string& language);

DelaForm dela_form(const WordTag& tag, const std::string& language);

}  // namespace lexgrid
