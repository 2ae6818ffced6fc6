#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace lexgrid {

/// A file that a component reads. Stages are keyed by its contents, never by its name or path.
struct Resource {
  /// A name from the catalogue, or a path as the user wrote it. "{language}" stands for the dataset's language.
  std::string name;
  /// In an experiment, the folder that a relative name starts from. In a plan, the file itself.
  std::filesystem::path path;

  bool operator==(const Resource&) const = default;
};

using ParameterValue = std::variant<bool, std::int64_t, std::string, Resource>;

/// As it is written in YAML.
std::string to_string(const ParameterValue& value);

/// One declared parameter. Declarations drive validation, sweeps and `lexgrid list`.
struct ParameterSpec {
  std::string name;
  /// Also gives the parameter its type.
  ParameterValue default_value;
  std::string help;
  /// The only texts allowed, if there are any.
  std::vector<std::string> choices;
  /// For a Resource: throws for a file that the component could not use. Every plan calls it, so it must be quick.
  void (*check_file)(const std::filesystem::path& file) = nullptr;

  /// What a value must look like, such as "true or false".
  std::string expected() const;
  /// Empty where the text is no such value. A relative path starts from `folder`.
  std::optional<ParameterValue> parse(std::string_view text, const std::filesystem::path& folder) const;
};

/// A value for every declared parameter, by name.
class Parameters {
 public:
  Parameters() = default;
  /// Starts from the defaults.
  explicit Parameters(const std::vector<ParameterSpec>& specs);

  void set(const std::string& name, ParameterValue value) { values_.at(name) = std::move(value); }

  template <typename Type>
  const Type& get(const std::string& name) const {
    return std::get<Type>(values_.at(name));
  }

  const std::map<std::string, ParameterValue>& values() const { return values_; }

 private:
  std::map<std::string, ParameterValue> values_;
};

}  // namespace lexgrid
