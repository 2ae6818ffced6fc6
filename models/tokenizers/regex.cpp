#include "models/tokenizers/regex.h"

#include "core/error.h"

namespace lexgrid {
namespace {

void check(UErrorCode status) {
  if (U_FAILURE(status)) throw Error("a tokenizer's regular expression failed: {}", u_errorName(status));
}

}  // namespace

Regex::Regex(std::string_view pattern) {
  UErrorCode status = U_ZERO_ERROR;
  pattern_.reset(icu::RegexPattern::compile(icu::UnicodeString::fromUTF8(pattern), 0, status));
  check(status);
}

std::vector<std::string> Regex::find_all(std::string_view text) const {
  UErrorCode status = U_ZERO_ERROR;
  const auto input = icu::UnicodeString::fromUTF8(text);
  const std::unique_ptr<icu::RegexMatcher> matcher(pattern_->matcher(input, status));
  std::vector<std::string> matches;
  while (U_SUCCESS(status) && matcher->find(status) != 0) matcher->group(status).toUTF8String(matches.emplace_back());
  check(status);
  return matches;
}

std::string Regex::replace_all(std::string_view text, std::string_view replacement) const {
  UErrorCode status = U_ZERO_ERROR;
  const auto input = icu::UnicodeString::fromUTF8(text);
  const std::unique_ptr<icu::RegexMatcher> matcher(pattern_->matcher(input, status));
  check(status);
  std::string replaced;
  matcher->replaceAll(icu::UnicodeString::fromUTF8(replacement), status).toUTF8String(replaced);
  check(status);
  return replaced;
}

}  // namespace lexgrid
