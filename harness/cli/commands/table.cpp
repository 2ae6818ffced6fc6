#include <algorithm>

#include "core/suggest.h"
#include "harness/cli/output.h"
#include "harness/cli/selection.h"

namespace lexgrid {
namespace {

Presentation defined_table(Paper paper, const Arguments& arguments) {
  std::erase_if(paper.items, [](const Presentation& item) { return item.kind == Presentation::plot; });
  if (arguments.operands.empty()) return paper.items.empty() ? paper.plain_table : paper.items.front();
  const auto found = std::ranges::find(paper.items, arguments.operands.front(), &Presentation::name);
  if (found == paper.items.end())
    throw Error("{}: {}", arguments.file, unknown_name("table", arguments.operands.front(), names_of(paper.items)));
  return *found;
}

int table(const Arguments& arguments, Reporter& reporter) {
  const StoredRuns stored(arguments, reporter);
  print_sheets(defined_table(stored.paper(), arguments), stored.reader(), arguments, reporter);
  return 0;
}

}  // namespace

Command table_command() {
  return {.name = "table",
          .operands = "[NAME]",
          .most_operands = 1,
          .summary = "Print the scores of stored runs, or a table that an experiment file defines.",
          .example = "mine.yaml --rows model --columns context --output table.tex",
          .options = presentation_options(Presentation::table, sheet_options()),
          .run = table,
          .file = FileOperand::first};
}

}  // namespace lexgrid
