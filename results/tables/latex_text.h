#pragma once

#include <span>
#include <string>
#include <string_view>

// Plain text as LaTeX, right in the OT1 and T1 font encodings alike.
namespace lexgrid::latex {

std::string escape(std::string_view text);

/// Escapes one of lexgrid's own sentences, and sets its "p < 0.05" as mathematics.
std::string sentence(std::string_view text);

/// Escapes text that holds numbers. They get a true minus sign. Shares, which never pass 1, lose the zero before their
/// point.
std::string figures(std::string_view text, bool of_shares);

/// The symbols as one superscript, or nothing.
std::string raised(std::span<const std::string> symbols);

/// One line that TeX skips, whatever the text holds.
std::string comment(std::string_view text);

}  // namespace lexgrid::latex
