#pragma once

#include <string>
#include <string_view>

#include "core/instance.h"
#include "core/parameters.h"
#include "core/prompt.h"

namespace lexgrid {

// A template is text with {sentence}, {before}, {target} and {after}, and with choices by language such as
// {en=or|es=o}. Doubled braces are plain ones. What is filled in is never read as a template itself.

/// Throws for a template that is malformed, or lacks the instance's language.
std::string fill_template(std::string_view text, const Instance& instance);

/// For a template with one {mask}, and perhaps a {pair} before it that ends the first of two segments.
Prompt fill_masked_template(std::string_view text, const Instance& instance);

/// Whether a masked template is one text with nothing but white space after its {mask}.
bool template_ends_at_slot(std::string_view text);

/// Whether a masked template has {before} directly before its {mask}, so that the slot continues the sentence.
bool template_continues_sentence(std::string_view text);

/// Whether it has {before} or {after}, which a sentence that lacks its target cannot fill.
bool template_needs_span(std::string_view text);

/// Throws for a text that `fill_template` would refuse in every language.
void check_template(std::string_view text);

/// One that takes a masked template. It is required if there is no default.
ParameterSpec template_parameter(std::string name, const std::string& default_text);

/// Returns the instance with no more than this many words on either side of its target. 0 keeps all.
Instance within_window(const Instance& instance, std::size_t words);

/// Declares `window`, the number of those words.
ParameterSpec window_parameter();

}  // namespace lexgrid
