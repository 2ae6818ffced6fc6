#include "models/networks/architectures/config_file.h"

#include <cmath>
#include <limits>

namespace lexgrid {
namespace {

template <typename Type>
Type typed_value(const std::map<std::string, ConfigFile::Value>& values, const std::string& key,
                 const std::optional<Type>& fallback, const std::string& type_name) {
  const auto found = values.find(key);
  if (found == values.end()) {
    if (!fallback) throw ConfigError("the key '" + key + "' is missing");
    return *fallback;
  }
  if (!std::holds_alternative<Type>(found->second)) throw ConfigError("'" + key + "' must be " + type_name);
  return std::get<Type>(found->second);
}

}  // namespace

bool ConfigFile::has(const std::string& key) const {
  return mentions(key) && !std::holds_alternative<std::nullptr_t>(values_.at(key));
}

double ConfigFile::number(const std::string& key, std::optional<double> fallback) const {
  return typed_value(values_, key, fallback, "a number, true or false");
}

std::int32_t ConfigFile::integer(const std::string& key, std::optional<std::int32_t> fallback) const {
  const auto value = typed_value<double>(values_, key, fallback, "a whole number");
  if (value != std::trunc(value) || std::abs(value) > std::numeric_limits<std::int32_t>::max())
    throw ConfigError("'" + key + "' must be a whole number of at most 32 bits");
  return static_cast<std::int32_t>(value);
}

std::string ConfigFile::text(const std::string& key, const std::optional<std::string>& fallback) const {
  return typed_value(values_, key, fallback, "a text");
}

Activation ConfigFile::activation(const std::string& key, const std::string& fallback) const {
  const std::string name = text(key, fallback);
  if (name == "gelu") return Activation::gelu;
  if (name == "gelu_new" || name == "gelu_pytorch_tanh") return Activation::gelu_tanh;
  if (name == "relu") return Activation::relu;
  if (name == "silu" || name == "swish") return Activation::silu;
  throw ConfigError("the activation '" + name + "' is not supported; gelu, gelu_new, relu and silu are");
}

}  // namespace lexgrid
