#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

#include "models/networks/kernels/kernels.h"

namespace lexgrid {

/// Says what is wrong with a `config.json`. Whoever read the file adds its name.
class ConfigError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The values of a model's `config.json`. An absent key gives the fallback, which should be the default that
/// transformers has. Each accessor throws ConfigError for a value of another type, or an absent one without a fallback.
class ConfigFile {
 public:
  /// True and false are the numbers 1 and 0.
  /// A value within an object or a list has a key such as "rope_scaling.factor" or "layer_types.0".
  using Value = std::variant<std::nullptr_t, double, std::string>;

  explicit ConfigFile(std::map<std::string, Value> values) : values_(std::move(values)) {}

  /// Whether the key has a value other than null.
  bool has(const std::string& key) const;
  /// Whether the key is there at all.
  bool mentions(const std::string& key) const { return values_.contains(key); }

  double number(const std::string& key, std::optional<double> fallback = {}) const;
  std::int32_t integer(const std::string& key, std::optional<std::int32_t> fallback = {}) const;
  bool flag(const std::string& key, bool fallback) const { return number(key, fallback ? 1 : 0) != 0; }
  std::string text(const std::string& key, const std::optional<std::string>& fallback = {}) const;
  /// Here null counts as absent too.
  std::int32_t integer_or(const std::string& key, std::int32_t fallback) const {
    return has(key) ? integer(key) : fallback;
  }
  double number_or(const std::string& key, double fallback) const { return has(key) ? number(key) : fallback; }
  Activation activation(const std::string& key, const std::string& fallback = "gelu") const;

 private:
  std::map<std::string, Value> values_;
};

}  // namespace lexgrid
