#include "harness/cli/output.h"
#include "harness/cli/selection.h"
#include "harness/present/present.h"

namespace lexgrid {
namespace {

int report(const Arguments& arguments, Reporter& reporter) {
  const StoredRuns stored(arguments, reporter);
  const Presentation presentation = with_arguments(stored.paper().plain(Presentation::report), arguments);
  write_output(arguments.text("output"), make_page(presentation, stored.reader(), reporter), arguments);
  reporter.note("wrote " + arguments.text("output"));
  return 0;
}

}  // namespace

Command report_command() {
  return {.name = "report",
          .summary = "Write one HTML file with a leaderboard, the plots and every instance.",
          .example = "mine.yaml --output report.html",
          .options = presentation_options(Presentation::report,
                                          {{"output", "FILE", "The page.", "report.html"}, force_option()}),
          .run = report,
          .file = FileOperand::first};
}

}  // namespace lexgrid
