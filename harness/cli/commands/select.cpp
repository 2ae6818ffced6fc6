#include "harness/cli/output.h"
#include "harness/cli/selection.h"

namespace lexgrid {
namespace {

int select(const Arguments& arguments, Reporter& reporter) {
  const StoredRuns stored(arguments, reporter);
  print_sheets(stored.paper().plain(Presentation::choice), stored.reader(), arguments, reporter);
  return 0;
}

}  // namespace

Command select_command() {
  return {
      .name = "select",
      .summary = "Choose settings without the test data, print their held-out score, and show which settings mattered.",
      .example = "sweep.yaml --folds 5",
      .options = presentation_options(Presentation::choice, sheet_options()),
      .run = select,
      .file = FileOperand::first};
}

}  // namespace lexgrid
