#pragma once

#include <optional>
#include <string_view>

#include "core/instance.h"

namespace lexgrid {

// These take an instance whose span is yet to be found. Case follows its language, and all kinds of space are alike.

/// Prefers an occurrence that stands alone, then one inside a compound or a contraction, then any. Among equals it
/// takes the first in the target's own case, else the first in another.
std::optional<Span> find_target(const Instance& instance);

/// The target's span if it starts, in any case, at this character of the sentence, counted from 0.
std::optional<Span> target_at_character(const Instance& instance, std::size_t character);

/// Likewise for a token, the sentence being split at spaces.
std::optional<Span> target_at_token(const Instance& instance, std::size_t token);

/// Whether a letter of a script that has spaces goes on at either end of the span.
bool is_inside_word(std::string_view sentence, Span span);

}  // namespace lexgrid
