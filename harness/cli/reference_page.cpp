#include "harness/cli/reference_page.h"

#include <algorithm>
#include <map>

#include <fmt/ranges.h>

#include "core/text.h"
#include "harness/config/axis_values.h"
#include "harness/config/keys.h"
#include "harness/config/search.h"
#include "results/plots/plot.h"
#include "strategies/registries.h"
#include "training/trainers.h"

namespace lexgrid {
namespace {

/// Keeps a declaration's text from being read as Markdown.
std::string as_prose(std::string_view text) {
  std::string escaped;
  for (const char sign : text) {
    if (std::string_view("\\`*[]<>|").find(sign) != std::string_view::npos) escaped += '\\';
    escaped += sign;
  }
  return escaped;
}

/// For a cell of a table, where even code must have its bars escaped.
std::string as_code(std::string_view text) {
  return text.empty() ? "" : fmt::format("`{}`", fmt::join(split(text, '|'), "\\|"));
}

std::string key_table(std::initializer_list<const DeclaredKeys*> parts) {
  std::string table = "| Key | Meaning |\n|---|---|\n";
  for (const DeclaredKeys* keys : parts) {
    for (std::size_t i = 0; i < keys->names.size(); ++i)
      table += fmt::format("| `{}` | {} |\n", keys->names[i], as_prose(keys->help[i]));
  }
  return table + '\n';
}

std::string parameter_table(const std::vector<ParameterSpec>& specs) {
  if (specs.empty()) return {};
  std::string table = "| Parameter | Meaning | Value | Default |\n|---|---|---|---|\n";
  for (const ParameterSpec& spec : specs) {
    table += fmt::format("| `{}` | {} | {} | {} |\n", spec.name, as_prose(spec.help), as_prose(spec.expected()),
                         spec.required ? "required" : as_code(label_text(spec.default_value)));
  }
  return table + '\n';
}

template <typename Interface>
std::string component_section(std::string_view title, const Registry<Interface>& registry) {
  std::string text = fmt::format("## {}\n\n", title);
  for (const ComponentInfo& component : registry.components) {
    text += fmt::format("### {} `{}`\n\n{}\n\n{}", registry.kind, component.name, as_prose(component.help),
                        parameter_table(component.parameters));
  }
  return text;
}

constexpr const char* option_heading = "| Option | Meaning |\n|---|---|\n";

std::string option_row(const Option& option) {
  return fmt::format("| {} | {} |\n", as_code(trim(fmt::format("--{} {}", option.name, option.value_name))),
                     as_prose(option.help_with_default()));
}

/// Returns the row of each option that several commands share, by its name. Where commands give one name different
/// meanings, the commonest is the shared one.
std::map<std::string, std::string> shared_option_rows(std::span<const Command> commands) {
  std::map<std::string, std::map<std::string, std::size_t>> uses;
  for (const Command& command : commands) {
    for (const Option& option : command.options) ++uses[option.name][option_row(option)];
  }
  std::map<std::string, std::string> shared;
  for (const auto& [name, rows] : uses) {
    const auto& [row, count] = *std::ranges::max_element(rows, {}, [](const auto& use) { return use.second; });
    if (count > 2) shared[name] = row;
  }
  return shared;
}

std::string command_entry(const Command& command, const std::map<std::string, std::string>& shared) {
  std::string text =
      fmt::format("### {}\n\n`lexgrid {}`\n\n{}\n\n", command.name, synopsis_of(command), as_prose(command.summary));
  if (!command.example.empty()) text += fmt::format("    lexgrid {} {}\n\n", command.name, command.example);
  std::string own_rows;
  std::vector<std::string> shared_names;
  for (const Option& option : command.options) {
    if (shared.contains(option.name) && shared.at(option.name) == option_row(option)) {
      shared_names.push_back(as_code("--" + option.name));
    } else {
      own_rows += option_row(option);
    }
  }
  if (!own_rows.empty()) text += option_heading + own_rows + '\n';
  if (!shared_names.empty())
    text += fmt::format("[Shared options](#shared-options): {}\n\n", fmt::join(shared_names, ", "));
  return text;
}

std::string command_section(std::span<const Command> commands) {
  const std::map<std::string, std::string> shared = shared_option_rows(commands);
  std::string text = R"(## Commands

`FILE` is an experiment file, or the name of a shipped one such as `cental/copy`. `RUN` [names one run](../guides/tables.md#naming-a-run).
Results go to standard output, and progress, warnings and errors go to standard error.
The exit status is 0 for success, 1 for a failure, and 2 for an option that is unknown, missing or malformed. One failed cell is a failure.

)";
  for (const Command& command : commands) text += command_entry(command, shared);
  text += fmt::format("### Shared options\n\n{}", option_heading);
  for (const auto& [name, row] : shared) text += row;
  return text + '\n';
}

std::string definition_section() {
  std::string text = fmt::format(R"(### Tables, plots and style

A definition under `tables` takes the options of [`table`](#table) that choose and show runs, with `_` in the place of `-`.
With the key `compare` or `breakdown`, which lists runs, it takes those of that command. With `dev` or `folds` it takes those of [`select`](#select).
`style` takes `{}`.

A definition under `plots` takes the options of [`plot`](#plot), and needs a `kind`.

| Kind | Shows |
|---|---|
)",
                                 fmt::join(style_keys(), "`, `"));
  for (const PlotKind& kind : plot_kinds) text += fmt::format("| `{}` | {} |\n", kind.name, as_prose(kind.summary));
  return text + '\n';
}

std::string yaml_section() {
  return "## YAML keys\n\n### The top level\n\n" + key_table({&top_keys()}) +
         "### Axes\n\nEach axis takes one value or a list, and so does each parameter of a component.\n\n" +
         key_table({&axis_keys()}) + "### A dataset of your own\n\n" + parameter_table(dataset_parameters()) +
         "### A file of lists\n\n" + parameter_table(lists_parameters()) + "### columns\n\n" +
         key_table({&column_keys()}) + "### search\n\n" + parameter_table(search_parameters()) + "### slurm\n\n" +
         key_table({&job_keys(), &slurm_keys()}) + "### published\n\n" + key_table({&published_keys()}) +
         "Each of its `rows` has these keys.\n\n" + key_table({&published_row_keys()}) + definition_section();
}

}  // namespace

std::string reference_page(std::span<const Command> commands) {
  std::string page = R"(# Commands, keys and components

<!-- `make docs` writes this page from the declarations in the source. Edit those, and not this file. -->

This page lists every [command](#commands) and [YAML key](#yaml-keys), and the parameters of all [generators](#generators), [contexts](#contexts),
[features](#features), [filters](#filters), [rankers](#rankers) and [trainers](#trainers). [Methods](methods.md) explains how the components work.
A generator, a context, a filter or a ranker also takes a `name`, which is what tables call it.

)" + command_section(commands) +
                     yaml_section();
  page += component_section("Generators", generators()) + component_section("Contexts", contexts()) +
          component_section("Features", features()) + component_section("Filters", filters()) +
          component_section("Rankers", rankers()) + component_section("Trainers", trainers());
  page.pop_back();
  return page;
}

}  // namespace lexgrid
