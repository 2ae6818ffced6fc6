#include <fmt/ranges.h>

#include "core/suggest.h"
#include "core/text.h"
#include "harness/cli/output.h"
#include "harness/cli/selection.h"
#include "harness/present/present.h"

namespace lexgrid {
namespace {

int plot(const Arguments& arguments, Reporter& reporter) {
  const PlotKind& kind = plot_kind(arguments.operands.front());
  const std::filesystem::path path =
      arguments.has("output") ? arguments.text("output") : fmt::format("{}.svg", kind.name);
  const std::string extension = lowercase(path.extension().string());
  if (extension != ".svg" && extension != ".pdf")
    throw UsageError("--output must end in .svg or .pdf, unlike {}", path.string());
  const Presentation presentation = with_arguments({.kind = Presentation::plot, .plot_kind = &kind}, arguments);
  const Database database(arguments.text("db"), Database::Mode::existing);
  write_output(path,
               make_picture(presentation, RunReader(database),
                            extension == ".pdf" ? PictureFormat::pdf : PictureFormat::svg, reporter),
               arguments);
  reporter.note("wrote " + path.string());
  return 0;
}

}  // namespace

Command plot_command() {
  return {.name = "plot",
          .operands = "KIND",
          .least_operands = 1,
          .most_operands = 1,
          .summary = fmt::format("Draw stored runs as SVG or PDF: {}.", fmt::join(names_of(plot_kinds), ", ")),
          .example = "bounds --experiment mine --output bounds.pdf",
          .options = presentation_options(
              Presentation::plot, {{"output", "FILE", "Ends in .svg or .pdf. Default: KIND.svg"}, force_option()}),
          .run = plot};
}

}  // namespace lexgrid
