#include "harness/cli/command.h"
#include "harness/cli/reference_page.h"

namespace lexgrid {
namespace {

int reference(const Arguments& /*arguments*/, Reporter& /*reporter*/) {
  fmt::print("{}", reference_page(all_commands()));
  return 0;
}

}  // namespace

Command reference_command() {
  return {.name = "reference",
          .summary = "Print the reference of every command, YAML key and component, as Markdown.",
          .example = "> options.md",
          .run = reference};
}

}  // namespace lexgrid
