#pragma once

#include <string>

#include "core/reporter.h"
#include "results/tables/breakdown.h"

// The facets that take a word list. An empty `file` stands for the catalogue's list for the dataset's language.
namespace lexgrid {

Facet frequency_facet(const Dataset& dataset, const std::string& file, Reporter& reporter);

/// Of the target's parts of speech in a DELA dictionary, the one that the most gold votes can have as well. Substitutes
/// fit the sentence, so this tells the reading without a tagger.
Facet part_of_speech_facet(const Dataset& dataset, const std::string& file, Reporter& reporter);

}  // namespace lexgrid
