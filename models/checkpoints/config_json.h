#pragma once

#include <filesystem>

#include "core/error.h"
#include "models/networks/architectures/config_file.h"

namespace lexgrid {

ConfigFile read_config_file(const std::filesystem::path& path);

/// Reads a `config.json` and returns what `interpret` makes of it. Errors name the file.
template <typename Interpret>
auto read_config_json(const std::filesystem::path& path, const Interpret& interpret) {
  try {
    return interpret(read_config_file(path));
  } catch (const ConfigError& error) {
    throw Error(Location{path.string()}, "{}", error.what());
  }
}

}  // namespace lexgrid
