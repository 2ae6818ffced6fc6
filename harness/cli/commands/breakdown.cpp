#include "harness/cli/output.h"
#include "harness/cli/selection.h"

namespace lexgrid {
namespace {

int breakdown(const Arguments& arguments, Reporter& reporter) {
  const StoredRuns stored(arguments, reporter);
  Presentation presentation = stored.paper().plain(Presentation::breakdown);
  presentation.runs = arguments.operands;
  print_sheets(presentation, stored.reader(), arguments, reporter);
  return 0;
}

}  // namespace

Command breakdown_command() {
  return {.name = "breakdown",
          .operands = "RUN...",
          .least_operands = 1,
          .most_operands = any_number,
          .summary = "Score runs by the target's frequency, part of speech and pieces, and by agreement in the gold.",
          .example = "context=copy --by frequency",
          .options = presentation_options(Presentation::breakdown, sheet_options()),
          .run = breakdown,
          .file = FileOperand::if_named};
}

}  // namespace lexgrid
