#include "harness/cli/paper_files.h"

#include "core/text.h"
#include "harness/cli/output.h"
#include "harness/plan/provenance.h"
#include "harness/present/present.h"
#include "results/tables/latex_macros.h"

namespace lexgrid {
namespace {

/// Makes the tables and plots of one paper, and gathers their numbers.
class PaperWriter {
 public:
  PaperWriter(const SheetFormat& format, const RunReader& reader, const Arguments& arguments, Reporter& reporter)
      : format_(format), reader_(reader), arguments_(arguments), reporter_(reporter) {}

  void add_table(const Presentation& item) {
    const std::vector<Sheet> sheets = make_sheets(for_format(item, format_), reader_, reporter_);
    const std::string text = format_sheets(sheets, item, format_);
    arguments_.has("output") ? write(item.name, text) : fmt::print("{}\n", text);
    macros_.add_table(item.name, sheets);
  }

  void add_plot(const Presentation& item) {
    if (!arguments_.has("output"))
      return reporter_.note(fmt::format("the plot '{}' is drawn only with --output", item.name));
    const Canvas figure = make_figure(item, reader_, reporter_);
    const std::string caption =
        write_figure(path_for(item.name, is_latex() ? ".pdf" : ".svg"), figure, item, arguments_, reporter_);
    is_latex() ? macros_.add_caption(item.name, figure.caption().text()) : fmt::print("{}: {}\n", item.name, caption);
  }

  /// The numbers of a table that has failed are left out, so that no document goes on quoting its old ones.
  void write_macros() const {
    if (is_latex() && arguments_.has("output")) write(macros_name, macros_.to_latex(program_version()));
  }

 private:
  bool is_latex() const { return format_.write == to_latex; }

  std::filesystem::path path_for(std::string_view name, std::string_view ending) const {
    return std::filesystem::path(arguments_.text("output")) / fmt::format("{}{}", name, ending);
  }

  void write(std::string_view name, const std::string& text) const {
    write_output(path_for(name, format_.extension), text, arguments_);
    reporter_.note("wrote " + path_for(name, format_.extension).string());
  }

  const SheetFormat& format_;
  const RunReader& reader_;
  const Arguments& arguments_;
  Reporter& reporter_;
  Macros macros_;
};

}  // namespace

std::vector<Option> paper_options() {
  return {{"output", "FOLDER", "Write a file for each table and plot there, instead of printing the tables."},
          {"format", "NAME",
           "The tables' format. With latex the plots are PDF, and otherwise SVG. Default: latex with --output, or else "
           "text"},
          force_option()};
}

int make_paper(const Paper& paper, const RunReader& reader, const Arguments& arguments, Reporter& reporter) {
  const char* usual = arguments.has("output") ? "latex" : "text";
  const SheetFormat& format = sheet_format(arguments.has("format") ? arguments.text("format") : usual);
  std::vector<Presentation> items = paper.items;
  if (items.empty()) items.emplace_back(paper.plain_table).name = "scores";
  PaperWriter writer(format, reader, arguments, reporter);
  int status = 0;
  for (const Presentation& item : items) {
    try {
      item.kind == Presentation::plot ? writer.add_plot(item) : writer.add_table(item);
    } catch (const Error& error) {
      reporter.note(fmt::format("lexgrid: '{}' is not made, so any file of that name is an old one: {}", item.name,
                                error.what()));
      status = 1;
    }
  }
  writer.write_macros();
  if (const auto& shared = paper.plain_table.spec.style.names.shared;
      shared && status == 0 && arguments.has("output")) {
    for (const auto& [text, message] : shared->unmatched()) reporter.warn("in 'style', " + message);
  }
  return status;
}

}  // namespace lexgrid
