#pragma once

#include <vector>

#include "datasets/catalogue.h"

namespace lexgrid {

/// Adds the datasets of lexical substitution, and the files of the lemmatizer that they are scored with.
std::vector<CatalogueEntry> with_substitution_entries(std::vector<CatalogueEntry> entries);

}  // namespace lexgrid
