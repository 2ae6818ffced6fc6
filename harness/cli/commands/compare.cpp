#include "harness/cli/output.h"
#include "harness/cli/selection.h"

namespace lexgrid {
namespace {

int compare(const Arguments& arguments, Reporter& reporter) {
  const StoredRuns stored(arguments, reporter);
  Presentation presentation = stored.paper().plain(Presentation::comparison);
  presentation.runs = arguments.operands;
  print_sheets(presentation, stored.reader(), arguments, reporter);
  return 0;
}

}  // namespace

Command compare_command() {
  return {
      .name = "compare",
      .operands = "BASELINE [RUN...]",
      .least_operands = 1,
      .most_operands = any_number,
      .summary = "Test whether runs differ from a baseline. Without a RUN, it tests every run on the baseline's data.",
      .example = "context=copy context=none",
      .options = presentation_options(Presentation::comparison, sheet_options()),
      .run = compare,
      .file = FileOperand::if_named};
}

}  // namespace lexgrid
