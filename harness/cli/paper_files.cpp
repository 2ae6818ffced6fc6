#include "harness/cli/paper_files.h"

#include "core/text.h"
#include "harness/cli/output.h"
#include "harness/present/present.h"

namespace lexgrid {
namespace {

void make_item(Presentation item, const SheetFormat& format, const RunReader& reader, const Arguments& arguments,
               Reporter& reporter) {
  const bool is_latex = format.write == to_latex;
  item.spec.show_ids = !is_latex;
  const bool is_plot = item.kind == Presentation::plot;
  if (!arguments.has("output")) {
    if (is_plot) return reporter.note(fmt::format("the plot '{}' is drawn only with --output", item.name));
    return fmt::print("{}\n", format.write(make_sheets(item, reader, reporter)));
  }
  std::filesystem::path path = std::filesystem::path(arguments.text("output")) / item.name;
  if (is_plot) {
    write_output(path += is_latex ? ".pdf" : ".svg",
                 make_picture(item, reader, is_latex ? PictureFormat::pdf : PictureFormat::svg, reporter), arguments);
  } else {
    write_output(path += format.extension, format.write(make_sheets(item, reader, reporter)), arguments);
  }
  reporter.note("wrote " + path.string());
}

}  // namespace

std::vector<Option> paper_options() {
  return {{"output", "FOLDER", "Write a file for each table and plot there, instead of printing the tables."},
          {"format", "NAME",
           "That of the tables. Plots are PDF beside latex, else SVG. Default: latex with --output, else text"},
          force_option()};
}

int make_paper(const Paper& paper, const RunReader& reader, const Arguments& arguments, Reporter& reporter) {
  const char* usual = arguments.has("output") ? "latex" : "text";
  const SheetFormat& format = sheet_format(arguments.has("format") ? arguments.text("format") : usual);
  std::vector<Presentation> items = paper.items;
  if (items.empty()) items.emplace_back(paper.plain_table).name = "scores";
  int status = 0;
  for (const Presentation& item : items) {
    try {
      make_item(item, format, reader, arguments, reporter);
    } catch (const Error& error) {
      reporter.note(fmt::format("lexgrid: '{}' is not made, so any file of that name is an old one: {}", item.name,
                                error.what()));
      status = 1;
    }
  }
  return status;
}

}  // namespace lexgrid
