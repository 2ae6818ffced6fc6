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
  using Value = std::variant<std::nullptr_t, double, std::string>;

  explicit ConfigFile(std::map<std::string, Value> values) : values_(std::move(values)) {}

  double number(const std::string& key, std::optional<double> fallback = {}) const;
  std::int32_t integer(const std::string& key, std::optional<std::int32_t> fallback = {}) const;
  bool flag(const std::string& key, bool fallback) const { return number(key, fallback ? 1 : 0) != 0; }
  std::string text(const std::string& key, const std::optional<std::string>& fallback = {}) const;
  /// Here null counts as absent too.
  std::int32_t token_id(const std::string& key, std::int32_t fallback) const;
  /// The fallback is GELU.
  Activation activation(const std::string& key) const;

 private:
  std::map<std::string, Value> values_;
};

}  // namespace lexgrid
