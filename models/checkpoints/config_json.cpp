#include "models/checkpoints/config_json.h"

#include <map>
#include <string>

#include "models/json_file.h"

namespace lexgrid {
namespace {

/// No architecture reads a value that lies deeper than "rope_parameters.full_attention.rope_theta".
constexpr int deepest_value = 3;

void flatten(const nlohmann::json& parent, const std::string& prefix, int depth,
             std::map<std::string, ConfigFile::Value>& values) {
  for (const auto& [name, value] : parent.items()) {
    const std::string key = prefix + name;
    if (value.empty()) {
      values[key] = nullptr;
    } else if (value.is_boolean()) {
      values[key] = value == true ? 1.0 : 0.0;
    } else if (value.is_number()) {
      values[key] = value.get<double>();
    } else if (value.is_string()) {
      values[key] = value.get<std::string>();
    } else {
      values[key] = value.type_name();
      if (depth < deepest_value) flatten(value, key + '.', depth + 1, values);
    }
  }
}

}  // namespace

ConfigFile read_config_file(const std::filesystem::path& path) {
  std::map<std::string, ConfigFile::Value> values;
  flatten(read_json(path), "", 1, values);
  return ConfigFile(std::move(values));
}

}  // namespace lexgrid
