#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "core/error.h"
#include "models/json_file.h"
#include "models/networks/architectures/config_file.h"

namespace lexgrid {

/// Reads a `config.json` and returns what `interpret` makes of it. Errors name the file.
template <typename Config>
Config read_config_json(const std::filesystem::path& path, Config (*interpret)(const ConfigFile&)) {
  const nlohmann::json file = read_json(path);
  std::map<std::string, ConfigFile::Value> values;
  for (const auto& [key, value] : file.items()) {
    if (value.is_null()) {
      values[key] = nullptr;
    } else if (value.is_boolean()) {
      values[key] = value == true ? 1.0 : 0.0;
    } else if (value.is_number()) {
      values[key] = value.template get<double>();
    } else {
      // No architecture reads a list or an object, so its type stands for it.
      values[key] = value.is_string() ? value.template get<std::string>() : value.type_name();
    }
  }
  try {
    return interpret(ConfigFile(values));
  } catch (const ConfigError& error) {
    throw Error(Location{path.string()}, "{}", error.what());
  }
}

}  // namespace lexgrid
