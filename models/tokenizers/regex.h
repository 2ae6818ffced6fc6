#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <unicode/regex.h>

namespace lexgrid {

/// A Unicode regular expression over UTF-8.
class Regex {
 public:
  explicit Regex(std::string_view pattern);

  std::vector<std::string> find_all(std::string_view text) const;
  /// `replacement` must hold no "$" or backslash.
  std::string replace_all(std::string_view text, std::string_view replacement) const;

 private:
  std::unique_ptr<icu::RegexPattern> pattern_;
};

}  // namespace lexgrid
