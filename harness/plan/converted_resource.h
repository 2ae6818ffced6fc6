#pragma once

#include "core/parameters.h"
#include "harness/plan/inputs.h"

namespace lexgrid {

/// The folder of the cache that holds the converted copies.
inline constexpr const char* converted_folder = "converted-1";

/// Gives a digested input its copy in UTF-8, with only the columns that `resource` names, and a digest that covers
/// both.
void convert_resource(const Resource& resource, Input& input);

}  // namespace lexgrid
