#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/io/yaml.h"

namespace lexgrid {

/// Whether a list among the values of this axis is a chain.
inline bool takes_chains(std::string_view axis) {
  return axis == "filter" || axis == "ranker" || axis == "post_filter";
}

/// An experiment file laid over the files that it includes, with each `key=value` of `settings` laid over that.
/// A top-level `candidates` has moved into `grid`.
Node load_document(const std::filesystem::path& path, const std::vector<std::string>& settings);

/// The path itself if there is such a file, else that of the shipped experiment of this name, such as cental/copy.
std::filesystem::path find_experiment(const std::filesystem::path& name);

/// Whether the node is there, and comes from a setting rather than a file.
bool is_setting(const Node* node);

/// With stand-ins it is another, so that their runs neither supersede the real ones nor pass for them.
std::string experiment_name(const Node& document, const std::filesystem::path& path, bool with_stand_ins);

}  // namespace lexgrid
