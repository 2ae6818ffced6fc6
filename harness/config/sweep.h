#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "core/io/yaml.h"
#include "core/registry.h"

// Parameters as users write them, where a list stands for each of its values in turn.
namespace lexgrid {

inline constexpr std::size_t max_cells = 1'000'000;

/// Throws where a sweep would pass the limit, before anything of that size is built.
void check_grid_size(double cells, const Location& location);

/// Every combination of the values that a mapping gives to parameters. `owner` is for messages.
std::vector<Parameters> sweep(const Node& mapping, const std::string& owner, const std::vector<ParameterSpec>& specs);

/// Likewise for a component, whose resources must not be bare words that name nothing.
std::vector<Parameters> sweep(const Node& mapping, const ComponentInfo& component);

/// The component's name, with the parameters that differ from their defaults.
std::string label_of(const ComponentInfo& component, const Parameters& parameters);

/// Returns a resource's name with the language in the place of "{language}".
std::string in_language(const std::string& name, const std::string& language);

/// Whether the parameter is left at a default that this language has neither in the catalogue, nor as a file, nor
/// among the stand-ins.
bool lacks_default(const ParameterSpec& spec, const Parameters& parameters, const std::string& language,
                   const std::map<std::string, Resource>& stand_ins);

/// Whether the component has a use for the resource of this parameter, given its other parameters.
bool is_wanted(const ParameterSpec& spec, const ComponentInfo& component, const Parameters& parameters);

/// Whether the resource is wanted, and is not an optional one that the language lacks.
bool is_read(const ParameterSpec& spec, const ComponentInfo& component, const Parameters& parameters,
             const std::string& language, const std::map<std::string, Resource>& stand_ins);

/// Whether the parameter may be written as `{path: FILE, encoding: NAME, columns: [A, B]}`.
bool takes_text_file(const ParameterSpec& spec);

}  // namespace lexgrid
