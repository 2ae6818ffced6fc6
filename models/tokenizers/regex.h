#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <unicode/regex.h>

#include "core/instance.h"

namespace lexgrid {

/// A Unicode regular expression over UTF-8. Copies share the compiled pattern.
class Regex {
 public:
  explicit Regex(std::string_view pattern);

  /// The byte ranges of the matches.
  std::vector<Span> find_all(std::string_view text) const;
  /// `replacement` is taken literally.
  std::string replace_all(std::string_view text, std::string_view replacement) const;

 private:
  std::shared_ptr<const icu::RegexPattern> pattern_;
};

}  // namespace lexgrid
