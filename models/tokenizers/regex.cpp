#include "models/tokenizers/regex.h"

#include <unicode/utext.h>

#include "core/error.h"

namespace lexgrid {
namespace {

void check_regex(UErrorCode status) {
  if (U_FAILURE(status)) throw Error("a tokenizer's regular expression failed: {}", u_errorName(status));
}

}  // namespace

Regex::Regex(std::string_view pattern) {
  UErrorCode status = U_ZERO_ERROR;
  pattern_.reset(icu::RegexPattern::compile(icu::UnicodeString::fromUTF8(pattern), 0, status));
  check_regex(status);
}

std::vector<Span> Regex::find_all(std::string_view text) const {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUTextPointer input(
      utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status));
  const std::unique_ptr<icu::RegexMatcher> matcher(pattern_->matcher(status));
  check_regex(status);
  matcher->reset(input.getAlias());
  std::vector<Span> matches;
  while (matcher->find(status) != 0) {
    matches.push_back(
        {static_cast<std::size_t>(matcher->start64(status)), static_cast<std::size_t>(matcher->end64(status))});
  }
  check_regex(status);
  return matches;
}

std::string Regex::replace_all(std::string_view text, std::string_view replacement) const {
  std::string replaced;
  std::size_t done = 0;
  for (const auto [begin, end] : find_all(text)) {
    replaced.append(text.substr(done, begin - done)).append(replacement);
    done = end;
  }
  return replaced.append(text.substr(done));
}

}  // namespace lexgrid
