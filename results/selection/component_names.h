#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>

#include "results/store/stored_run.h"

// How tables print the components that a user has given a `name`.
namespace lexgrid {

Differences differences_among(const std::set<const ComponentSettings*>& components);

/// Whether the setting must be printed to tell its component from the others.
bool is_distinguishing(const Setting& setting, const Differences& differences);

/// Finds, for each name on each axis, what differs among the runs that have it. Superseded runs do not lengthen the
/// names of the latest ones.
void tell_names_apart(std::span<StoredRun> runs);

using Renaming = std::function<std::string(const std::string& name)>;

/// As `print_label`, but a named component is its name, followed by what `tell_names_apart` has found to differ.
std::string print_with_names(std::span<const ChainLink> chain, const SettingFilter& hidden,
                             const Renaming& rename = {});

}  // namespace lexgrid
