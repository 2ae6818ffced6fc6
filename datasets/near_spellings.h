#pragma once

#include <string>
#include <string_view>

#include "core/reporter.h"
#include "datasets/dataset.h"

// Scoring compares words exactly, as the organisers do. These find where that is unlikely to be what the user meant.
namespace lexgrid {

/// The same for words that differ only in case, in Unicode form, or in the signs around them.
std::string loose_spelling(std::string_view word);

/// Which of those it is, to follow "differs only in".
std::string_view spelling_difference(std::string_view first, std::string_view second);

/// One warning for all the gold words that share a row with another spelling of themselves.
void warn_of_split_votes(const Dataset& dataset, const std::string& file, Reporter& reporter);

}  // namespace lexgrid
