#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/candidate.h"
#include "models/generation/slot.h"

namespace lexgrid {

/// The `count` likeliest whole words in a slot that ends with a word or an answer, each with the "probability" that
/// Slot::log_probabilities would give it. An answer may also be a phrase of up to three words. Asking for fewer gives
/// the start of the same list.
///
/// The search always extends the likeliest beginnings, and stops when no beginning is as likely as the last word
/// wanted. So it is exact, unless it reaches its limit of 2,048 beginnings, or needs more than 256 continuations of
/// one.
CandidateList likeliest_words(const Slot& slot, std::size_t count);

/// The single words that the beams of a plain beam search spell, after each of its first `steps` tokens.
std::vector<std::string> words_in_beams(const Slot& slot, std::size_t beams, std::size_t steps);

}  // namespace lexgrid
