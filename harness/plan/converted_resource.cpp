#include "harness/plan/converted_resource.h"

#include <fmt/ranges.h>

#include "core/cache/digest.h"
#include "core/io/environment.h"
#include "core/io/files.h"
#include "core/io/rows/columns.h"

namespace lexgrid {
namespace {

std::string with_columns(const std::vector<std::string>& names, const Table& table) {
  const auto has_first = [&](const Line& line) {
    return std::ranges::count(line.cells, heading_of(names.front()), heading_of) > 0;
  };
  const auto top = std::span(table.lines).first(std::min(most_title_lines + 1, table.lines.size()));
  const auto header = std::ranges::find_if(top, has_first);
  std::vector<std::size_t> columns;
  for (const std::string& name : names)
    std::ranges::copy(columns_named(name, header == top.end() ? nullptr : &*header, table),
                      std::back_inserter(columns));

  // Each row stays on its line, so that messages name the right one.
  std::string text;
  std::size_t number = 1;
  for (const Line& line : table.lines) {
    for (; number < line.number; ++number) text += '\n';
    std::vector<std::string_view> cells(columns.size());
    std::ranges::transform(columns, cells.begin(), [&](std::size_t column) { return line.cell(column); });
    text += fmt::to_string(fmt::join(cells, "\t"));
  }
  return text + '\n';
}

}  // namespace

void convert_resource(const Resource& resource, Input& input) {
  Encoding encoding = resource_encoding();
  if (!resource.encoding.empty()) encoding.name = resource.encoding;
  const std::string text = resource.columns.empty()
                               ? read_text(input.path, encoding)
                               : with_columns(resource.columns, read_table(input.path, encoding, true));
  input.digest = KeyBuilder(input.digest).add(sha256(text)).finish();
  input.converted = cache_folder() / converted_folder / input.digest / input.path.filename();
  if (!can_create(input.converted)) input.converted = scratch_folder() / input.digest / input.path.filename();
  write_atomically(input.converted, text);
}

}  // namespace lexgrid
