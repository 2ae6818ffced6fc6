#pragma once

#include <filesystem>
#include <optional>

#include "core/reporter.h"
#include "harness/plan/inputs.h"
#include "models/hub/hub.h"

namespace lexgrid {

/// The folder of a hub model whose files all have the digests that the hub gave. What is missing or damaged is fetched,
/// where `downloads` allows that. Otherwise the result is empty.
std::optional<std::filesystem::path> locate_hub_model(const HubName& name, InputOptions::Downloads downloads,
                                                      Reporter& reporter);

}  // namespace lexgrid
