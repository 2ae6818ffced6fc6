#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "core/instance.h"

namespace lexgrid {

class Parameters;
struct Recipe;

/// A row of another dataset than the one being scored, which a prompt may show with its answers.
struct WorkedExample {
  /// It has a span.
  Instance instance;
  /// The best first. There is at least one.
  std::vector<std::string> answers;
};

/// A file or a model that a component reads. Stages are keyed by its contents, never by its name or path.
struct Resource {
  /// A name from the catalogue or the hub, or a path as the user wrote it. "{language}" stands for the dataset's
  /// language. Empty for none.
  std::string name;
  /// In an experiment, the folder that a relative name starts from. In a plan, the file or folder itself.
  std::filesystem::path path;
  /// The trainer's parameters, where the user asks for the file to be trained.
  std::shared_ptr<const Recipe> recipe;
  /// In a plan, the digest that stands for its contents in keys.
  std::string digest;

  /// Throws where its files have changed since the plan digested them. A component that reads them later than in its
  /// constructor calls this afterwards.
  std::function<void()> require_unchanged = [] {};
  /// In an experiment, for a text file: its encoding, and the columns to read from it. Both are empty for the usual.
  /// A plan hands the component a copy in UTF-8 that has those columns alone.
  std::string encoding;
  std::vector<std::string> columns;
  /// In a plan, the language that it is used in.
  std::string language;
  /// In a plan, for the kind `examples`: those rows of the dataset that share no sentence with any that is being
  /// scored.
  std::shared_ptr<const std::vector<WorkedExample>> examples;
};

/// A number for each of some names that the user chooses, in the order written.
using FeatureWeights = std::vector<std::pair<std::string, double>>;

using ParameterValue = std::variant<bool, std::int64_t, double, std::string, Resource, FeatureWeights>;

/// The value as keys spell it.
std::string to_string(const ParameterValue& value);

/// The same for labels, which stay on one line: a line end, a tab or a backslash is spelt as in YAML's double quotes.
std::string label_text(const ParameterValue& value);

/// What a parameter of the type Resource names, and how a plan comes by it.
struct ResourceSpec {
  enum class Kind { file, file_or_folder, masked_model, text_model, file_or_masked_model, causal_model, examples };

  Kind kind = Kind::file;
  /// Throws for one that the component could not use in this language. It runs before any model does.
  void (*check)(const std::filesystem::path& path, const std::string& language) = nullptr;
  /// The other files that are read with this one.
  std::vector<std::filesystem::path> (*companions)(const std::filesystem::path& path) = nullptr;
  /// The trainer that makes it, unless the user names a file.
  std::string trainer;
  /// The language that it is taken in, if not the dataset's.
  std::string language;
  /// A parameter that, once set, leaves this one without its default.
  std::string unless;
  /// In a trainer: the parameter, of the component that it trains for, whose value it takes.
  std::string inherited;
  /// Whether the component's other parameters have a use for it. Unset where they always have.
  std::function<bool(const Parameters& parameters)> needed;
  /// Whether the component does without it where the catalogue lacks its default for the language.
  bool optional = false;
  /// What to tell a user whose language has no default, if there is more to say than to name a file.
  std::string advice;
  /// The versions of the features and models that read it. Keys cover them as they do the component's own.
  std::vector<std::size_t> versions;

  /// Whether it is always a model, whose network the component runs.
  bool is_network() const {
    return kind == Kind::masked_model || kind == Kind::text_model || kind == Kind::causal_model;
  }
};

/// One declared parameter. Declarations drive validation, sweeps and `lexgrid list`.
struct ParameterSpec {
  std::string name;
  /// Also gives the parameter its type.
  ParameterValue default_value;
  std::string help;
  /// The only texts allowed, if there are any.
  std::vector<std::string> choices;
  /// The range of a number.
  double least = 0;
  double most = 1e9;
  ResourceSpec resource;
  /// Throws for a text that the component could not use.
  void (*check_text)(const std::string& text) = nullptr;
  /// Whether the user must give it, because it has no usable default.
  bool required = false;
  /// False for one that cannot change an answer, such as a time limit, and so is in no key.
  bool in_key = true;
  /// Whether its default means that it is not in use. Keys and records then leave it out, so that adding such a
  /// parameter to a component keeps the finished runs.
  bool is_off_by_default = false;

  /// What a value must look like, such as "true or false".
  std::string expected() const;
  /// Empty where the text is no such value. A relative path starts from `folder`.
  std::optional<ParameterValue> parse(std::string_view text, const std::filesystem::path& folder) const;
};

/// A value for every declared parameter, by name. Copies share their values, since a sweep has very many.
class Parameters {
 public:
  Parameters() = default;
  /// Starts from the defaults.
  explicit Parameters(const std::vector<ParameterSpec>& specs);

  void set(std::string_view name, ParameterValue value) {
    values_[place_of(name)] = std::make_shared<const ParameterValue>(std::move(value));
  }
  /// Adds a value that the component does not declare, because the plan derives it from the others.
  void add(const std::string& name, ParameterValue value);
  /// Gives the parameter the value that it has in `other`.
  void share(std::string_view name, const Parameters& other) {
    values_[place_of(name)] = other.values_[other.place_of(name)];
  }

  /// In alphabetical order.
  std::span<const std::string> names() const { return names_ ? std::span(*names_) : std::span<const std::string>(); }
  const ParameterValue& at(std::string_view name) const { return *values_[place_of(name)]; }
  template <typename Type>
  const Type& get(std::string_view name) const {
    return std::get<Type>(at(name));
  }
  std::size_t count(const std::string& name) const { return static_cast<std::size_t>(get<std::int64_t>(name)); }
  /// Empty for a resource that is not used.
  const std::filesystem::path& path(const std::string& name) const { return get<Resource>(name).path; }

  bool is_default(const ParameterSpec& spec) const;
  /// Lists the values that differ from their default, as in "top=5,cut=true".
  std::string changes(const std::vector<ParameterSpec>& specs) const;

 private:
  std::size_t place_of(std::string_view name) const;

  std::shared_ptr<const std::vector<std::string>> names_;
  std::vector<std::shared_ptr<const ParameterValue>> values_;
};

/// Adds a feature's parameters to a component's. With `needed`, its resources are fetched only where that holds.
void add_parameters(std::vector<ParameterSpec>& specs, std::vector<ParameterSpec> more,
                    bool (*needed)(const Parameters& parameters) = nullptr);

/// The parameters that a trainer is given for one file.
struct Recipe {
  Parameters parameters;
};

}  // namespace lexgrid
