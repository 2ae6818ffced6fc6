#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "core/instance.h"

namespace lexgrid {

/// The first occurrence as a whole word, else as a whole word in another case, else as a substring.
std::optional<Span> find_target(std::string_view sentence, std::string_view target);

/// Whether a letter of a script that has spaces goes on at either end of the span.
bool is_inside_word(std::string_view sentence, Span span);

/// The target's span if it starts, in any case, at this character of the sentence, counted from 0.
std::optional<Span> target_at_character(std::string_view sentence, std::string_view target, std::size_t character);

/// Likewise for a token, the sentence being split at spaces.
std::optional<Span> target_at_token(std::string_view sentence, std::string_view target, std::size_t token);

}  // namespace lexgrid
