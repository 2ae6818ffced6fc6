#include "harness/cli/output.h"
#include "harness/cli/selection.h"

namespace lexgrid {
namespace {

int compare(const Arguments& arguments, Reporter& reporter) {
  print_sheets({.kind = Presentation::comparison, .runs = arguments.operands}, arguments, reporter);
  return 0;
}

}  // namespace

Command compare_command() {
  return {.name = "compare",
          .operands = "BASELINE [RUN...]",
          .least_operands = 1,
          .most_operands = any_number,
          .summary = "Test whether runs differ from a baseline: those named, else all on its data.",
          .example = "context=copy context=none",
          .options = presentation_options(Presentation::comparison, sheet_options()),
          .run = compare};
}

}  // namespace lexgrid
