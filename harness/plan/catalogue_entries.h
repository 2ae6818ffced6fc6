#pragma once

#include <filesystem>
#include <optional>

#include "harness/plan/inputs.h"

namespace lexgrid {

/// Returns the entry's file, or nothing where it would have to be downloaded and may not be. Gated gold comes from
/// LEXGRID_DATA or else from the hub, with the user's token. Having no pinned digest, it is checked by its rows.
std::optional<std::filesystem::path> locate_entry(const CatalogueEntry& entry, InputOptions::Downloads downloads,
                                                  Reporter& reporter);

}  // namespace lexgrid
