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
  return {{"format", "NAME",
           "The format: text, markdown, csv, latex or json. Default: as the ending of --output says, or else text"},
          {"output", "FILE", "Write to this file instead of printing."},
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

Presentation for_format(Presentation presentation, const SheetFormat& format) {
  presentation.spec.style.for_print = format.write == to_latex;
  presentation.spec.show_ids = !presentation.spec.style.for_print;
  // These serve for headings. A command that selects runs replaces them with the short names of its runs.
  if (presentation.spec.style.for_print)
    presentation.spec.style.names.short_names = std::make_shared<ShortNames>(std::span<const StoredRun>());
  return presentation;
}

std::string format_sheets(std::span<const Sheet> sheets, const Presentation& presentation, const SheetFormat& format) {
  if (format.write != to_latex || !presentation.is_float()) return format.write(sheets);
  return to_latex_float(sheets, completed(presentation).placing);
}

void print_sheets(Presentation presentation, const RunReader& reader, const Arguments& arguments, Reporter& reporter) {
  const SheetFormat& format = chosen_format(arguments);
  presentation = for_format(with_arguments(std::move(presentation), arguments), format);
  print_or_write(format_sheets(make_sheets(presentation, reader, reporter), presentation, format), arguments);
}

PictureFormat picture_format(const fs::path& path) {
  const std::string ending = lowercase(path.extension().string());
  if (ending == ".svg") return PictureFormat::svg;
  if (ending == ".pdf") return PictureFormat::pdf;
  if (ending == ".png") return PictureFormat::png;
  throw UsageError("--output must end in .svg, .pdf or .png, unlike {}", path.string());
}

std::string write_figure(const fs::path& path, const Canvas& figure, const Presentation& presentation,
                         const Arguments& arguments, Reporter& reporter) {
  const PictureFormat format = picture_format(path);
  const Placing placing = completed(presentation).placing;
  const bool has_float = !placing.caption.empty() && format != PictureFormat::svg;
  const std::string name = path.filename().string();
  if (has_float && on_one_line(name).find_first_of("\\{}%#~^$\" ") != std::string::npos)
    throw UsageError("LaTeX cannot include '{}'; name the picture with letters, digits, - and _", name);
  write_output(path, figure.render(format), arguments);
  reporter.note("wrote " + path.string());
  if (has_float) {
    const fs::path beside = fs::path(path).replace_extension(".tex");
    write_output(beside, figure_float(name, figure.caption(), placing, figure.provenance()), arguments);
    reporter.note("wrote " + beside.string());
  }
  return figure.caption().text(placing);
}

}  // namespace lexgrid
