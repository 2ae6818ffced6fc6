#include "harness/cli/gated_gold_option.h"
#include "harness/cli/output.h"
#include "harness/cli/selection.h"
#include "harness/present/present.h"

namespace lexgrid {
namespace {

int report(const Arguments& arguments, Reporter& reporter) {
  const StoredRuns stored(arguments, reporter);
  const Presentation presentation = with_arguments(stored.paper().plain(Presentation::report), arguments);
  write_output(arguments.text("output"), make_page(presentation, stored.reader(), reporter, gated_gold_in(arguments)),
               arguments);
  if (!find_gated_runs(stored.reader(), runs_behind(presentation, stored.reader())).scored.empty()) {
    reporter.note(
        gated_gold_in(arguments) == GatedGold::included
            ? "the page holds gated gold, so do not publish it"
            : "the page has no instances where the gold is gated; --with-gated-gold adds them, for your own use");
  }
  reporter.note("wrote " + arguments.text("output"));
  return 0;
}

}  // namespace

Command report_command() {
  return {.name = "report",
          .summary = "Write one HTML file with a leaderboard, the plots and every instance.",
          .example = "mine.yaml --output report.html",
          .options = presentation_options(
              Presentation::report,
              {{"output", "FILE", "The HTML file to write.", "report.html"}, force_option(), gated_gold_option()}),
          .run = report,
          .file = FileOperand::first};
}

}  // namespace lexgrid
