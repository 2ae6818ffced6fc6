#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "core/candidate.h"
#include "core/instance.h"
#include "core/language.h"
#include "core/text.h"

namespace lexgrid {

/// For each candidate, whether the sentence has that word or phrase outside the target's place.
inline std::vector<bool> repeats(const Instance& instance, const CandidateList& candidates) {
  if (candidates.empty()) return {};
  const std::array sides{caseless(instance.span ? instance.before() : instance.sentence, instance.language),
                         caseless(instance.span ? instance.after() : "", instance.language)};
  const std::array others{split_into_tokens(sides[0]), split_into_tokens(sides[1])};
  std::vector<bool> found;
  for (const Candidate& candidate : candidates) {
    const std::string folded = caseless(candidate.word, instance.language);
    if (is_written_without_spaces(instance.language) && has_unspaced_script(folded)) {
      found.push_back(sides[0].find(folded) != std::string::npos || sides[1].find(folded) != std::string::npos);
      continue;
    }
    const auto tokens = split_into_tokens(folded);
    found.push_back(
        std::ranges::any_of(others, [&](const auto& side) { return !std::ranges::search(side, tokens).empty(); }));
  }
  return found;
}

}  // namespace lexgrid
