#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// How a cell of a grid was configured, as typed values. Labels are printed from these, and are never read back.
namespace lexgrid {

using SettingValue = std::variant<bool, std::int64_t, double, std::string>;

std::string setting_text(const SettingValue& value);

/// A ranker or a filter has the setting "feature.NAME" for each named feature that it uses. Its value is the feature's
/// definition, and the feature's parameters follow it.
inline constexpr std::string_view named_feature_prefix = "feature.";

/// One parameter of a component.
struct Setting {
  /// A parameter inside another has a dotted name, such as "classifier.seed".
  std::string name;
  /// A resource has the name of what was read, in the dataset's language and after stand-ins. A trained one has its
  /// trainer's name, and an unused one is empty.
  SettingValue value;
  /// The value as the experiment has it, which is how a label prints it.
  std::string text;
  /// A label leaves it out. This also holds for a parameter that is given as the parameters inside it.
  bool is_default = true;

  /// Whether it is called "seed", at any depth.
  bool is_seed() const { return name == "seed" || name.ends_with(".seed"); }

  bool operator==(const Setting&) const = default;
};

/// A component with all its parameters. A masked model and a file of lists are components without any.
struct ComponentSettings {
  std::string component;
  /// In the order in which a label prints them.
  std::vector<Setting> parameters;

  bool operator==(const ComponentSettings&) const = default;
};

/// What differs among the components that go by one name.
struct Differences {
  bool in_component = false;
  std::set<std::string> parameters;
};

/// A component at its place in a cell.
struct ChainLink {
  /// Never null. The cells of a sweep share them.
  std::shared_ptr<const ComponentSettings> settings;
  /// What the user calls it. Empty for none.
  std::string name;
  /// Set by `tell_names_apart`, and not stored.
  std::shared_ptr<const Differences> differences;

  bool operator==(const ChainLink& other) const { return *settings == *other.settings && name == other.name; }
};

/// The axes that hold components, in the order in which they run.
inline constexpr std::array<std::string_view, 5> component_axes{"model", "context", "filter", "ranker", "post_filter"};

/// Where a cell's candidates come from. `none` is for a run that no grid made.
enum class SourceKind { none, masked_model, lists, generator, pool };

/// The name under which the kind is stored.
const char* name_of(SourceKind kind);
SourceKind source_kind_named(std::string_view name);

struct CellSettings {
  SourceKind source = SourceKind::none;
  /// One for each of `component_axes`. A pool has all its members under `model`, and under `context` the contexts of
  /// those that are masked models.
  std::array<std::vector<ChainLink>, component_axes.size()> chains;

  /// Both throw for a name that is not among `component_axes`.
  std::vector<ChainLink>& on(std::string_view axis);
  const std::vector<ChainLink>& on(std::string_view axis) const;

  bool operator==(const CellSettings&) const = default;
};

/// Returns a digest of the definition of each named feature that the cell uses, by names such as "feature mine".
std::map<std::string, std::string> feature_digests(const CellSettings& settings);

using SettingFilter = std::function<bool(const Setting&)>;

/// Such as "top=5,classifier={seed=2}", for the parameters that `shown` accepts. With a `prefix` such as "classifier.",
/// it takes only those that have it, and prints them without it.
std::string print_parameters(std::span<const Setting> parameters, const SettingFilter& shown,
                             std::string_view prefix = {});

/// "title(details)", or the title alone where there are no details.
std::string with_details(const std::string& title, const std::string& details);

/// Such as "common(zipf=3)+first". It leaves out defaults, and the parameters that `hidden` accepts.
std::string print_label(std::span<const ChainLink> chain, const SettingFilter& hidden = {});

}  // namespace lexgrid
