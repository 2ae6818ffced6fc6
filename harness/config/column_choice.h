#pragma once

#include <string>

#include "core/columns.h"
#include "core/io/yaml.h"

namespace lexgrid {

ColumnChoice parse_columns(const Node& mapping);

/// From a flag's value, such as "sentence=3,target=4,words=6-". A `+` joins several columns.
ColumnChoice parse_columns_flag(const std::string& text);

}  // namespace lexgrid
