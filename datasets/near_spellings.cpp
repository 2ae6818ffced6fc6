#include "datasets/near_spellings.h"

#include <algorithm>
#include <unordered_map>

#include "core/error.h"
#include "core/text.h"

namespace lexgrid {

std::string loose_spelling(std::string_view word) {
  const auto is_plain = [](char byte) { return byte >= 'a' && byte <= 'z'; };
  if (std::ranges::all_of(word, is_plain)) return std::string(word);
  const std::u32string signs = to_code_points(caseless(decompose(word)));
  const auto is_text = [](char32_t sign) { return is_letter(sign) || is_digit(sign); };
  const auto first = std::ranges::find_if(signs, is_text);
  const auto end = std::find_if(signs.rbegin(), std::reverse_iterator(first), is_text).base();
  return to_utf8(first == end ? std::u32string_view(signs) : std::u32string_view(first, end));
}

std::string_view spelling_difference(std::string_view first, std::string_view second) {
  if (decompose(first) == decompose(second)) return "its Unicode form";
  return caseless(decompose(first)) == caseless(decompose(second)) ? "case" : "the signs around it";
}

void warn_of_split_votes(const Dataset& dataset, const std::string& file, Reporter& reporter) {
  std::size_t count = 0;
  std::string first;
  for (std::size_t row = 0; row < dataset.gold.size(); ++row) {
    for (const GoldEntry& entry : dataset.gold[row].entries()) {
      if (entry.is_padded && count++ == 0)
        first = fmt::format("{}, id {}: the gold's '{}' differs from that word in a second space before its votes",
                            file, dataset.items[row].id, entry.word);
    }
    std::unordered_map<std::string, std::string_view> seen;
    for (const auto& [word, votes] : dataset.gold[row].words()) {
      const auto [other, is_new] = seen.emplace(loose_spelling(word), word);
      if (is_new || count++ > 0) continue;
      first = fmt::format("{}: the gold's '{}' differs from its '{}' only in {}", Location{file, dataset.lines[row]},
                          word, other->second, spelling_difference(word, other->second));
    }
  }
  if (count > 0) {
    reporter.warn(fmt::format("{}, so their votes count apart, as they do for the organisers ({} in all)", first,
                              counted(count, "such word")));
  }
}

}  // namespace lexgrid
