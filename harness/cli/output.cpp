#include "harness/cli/output.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/suggest.h"
#include "core/text.h"
#include "harness/cli/selection.h"
#include "harness/present/present.h"

namespace lexgrid {
namespace fs = std::filesystem;

const SheetFormat& sheet_format(std::string_view name) {
  const auto* found = std::ranges::find(sheet_formats, lowercase(name), &SheetFormat::name);
  if (found == sheet_formats.end()) throw UsageError("{}", unknown_name("format", name, names_of(sheet_formats)));
  return *found;
}

std::vector<Option> sheet_options() {
  return {{"format", "NAME", "text, markdown, csv, latex or json. Default: by the ending of --output, else text"},
          {"output", "FILE", "Write there instead of printing."},
          force_option()};
}

const SheetFormat& chosen_format(const Arguments& arguments) {
  if (arguments.has("format")) return sheet_format(arguments.text("format"));
  const std::string extension =
      arguments.has("output") ? lowercase(fs::path(arguments.text("output")).extension().string()) : "";
  const auto* found = std::ranges::find(sheet_formats, extension, &SheetFormat::extension);
  return found == sheet_formats.end() ? sheet_formats.front() : *found;
}

void print_or_write(std::string_view text, const Arguments& arguments) {
  arguments.has("output") ? write_output(arguments.text("output"), text, arguments) : fmt::print("{}", text);
}

void print_listing(const std::vector<TextRow>& rows, const Arguments& arguments) {
  if (!arguments.has("json")) return fmt::print("{}", format_listing(rows));
  auto objects = nlohmann::ordered_json::array();
  for (const TextRow& row : std::span(rows).subspan(1)) {
    auto& object = objects.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) object[rows.front()[i]] = row[i];
  }
  fmt::print("{}\n", objects.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
}

void print_sheets(Presentation presentation, const Arguments& arguments, Reporter& reporter) {
  const SheetFormat& format = chosen_format(arguments);
  presentation = with_arguments(std::move(presentation), arguments);
  presentation.spec.show_ids = format.write != to_latex;
  const Database database(arguments.text("db"), Database::Mode::existing);
  print_or_write(format.write(make_sheets(presentation, RunReader(database), reporter)), arguments);
}

}  // namespace lexgrid
