#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/io/rows/rows.h"

namespace lexgrid {

/// Whether the text begins with a JSON object, or with a list of them.
bool is_json(std::string_view text);

/// Parses one object on each line, or one list of objects. Keys are recognised as headings are. The words are a list,
/// or an object of their votes, or else stand under several keys as they would in columns.
RowFile parse_json_rows(std::string_view text, const std::string& file, const RowFormat& format, Reporter& reporter);

}  // namespace lexgrid
