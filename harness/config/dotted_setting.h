#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/io/yaml.h"

// What `--set a.b.c=value` does to the YAML that is there already.
namespace lexgrid {

/// Puts `value` at the end of `keys` within `mapping`, whose other keys stay.
void set_within(Node& mapping, std::span<const std::string_view> keys, const Node& value);

/// Those values of an axis that `keys` lead into, each with `value` there and its other parameters kept. Empty where
/// the axis is null or has none.
std::optional<Node> with_parameter(const Node* axis, std::span<const std::string_view> keys, const Node& value);

}  // namespace lexgrid
