#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/rows/rows.h"

namespace lexgrid {

/// Whether the text begins with a JSON object, or with a list of them.
bool is_json(std::string_view text);

/// One object a line, whose keys are named as columns are. The words are a list, or an object of their votes.
std::vector<Row> parse_json_rows(std::string_view text, const std::string& file, WordKind kind);

}  // namespace lexgrid
