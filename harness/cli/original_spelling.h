#pragma once

#include <vector>

#include "core/instance.h"
#include "results/store/stored_run.h"

namespace lexgrid {

/// A run stores its sentences and targets in NFC, but an organisers' scorer pairs rows by their bytes. Returns them as
/// the dataset's file spells them, or unchanged where that file is not at hand. Only their text is valid.
std::vector<Instance> as_in_their_file(std::vector<Instance> instances, const StoredRun& run);

}  // namespace lexgrid
