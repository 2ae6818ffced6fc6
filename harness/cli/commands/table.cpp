#include <algorithm>

#include "core/suggest.h"
#include "harness/cli/output.h"
#include "harness/cli/selection.h"
#include "harness/present/grid_paper.h"

namespace lexgrid {
namespace {

Presentation defined_table(const Arguments& arguments, Reporter& reporter) {
  const std::string& file = arguments.operands.front();
  const Database database(arguments.text("db"), Database::Mode::existing);
  Paper paper = load_paper(file, arguments.has("stand-ins"), RunReader(database), reporter);
  std::erase_if(paper.items, [](const Presentation& item) { return item.kind == Presentation::plot; });
  if (arguments.operands.size() == 1) return paper.items.empty() ? paper.plain_table : paper.items.front();
  const auto found = std::ranges::find(paper.items, arguments.operands[1], &Presentation::name);
  if (found == paper.items.end())
    throw Error("{}: {}", file, unknown_name("table", arguments.operands[1], names_of(paper.items)));
  return *found;
}

int table(const Arguments& arguments, Reporter& reporter) {
  if (arguments.operands.empty() && arguments.has("stand-ins"))
    throw UsageError("--stand-ins goes with an experiment file");
  print_sheets(arguments.operands.empty() ? Presentation() : defined_table(arguments, reporter), arguments, reporter);
  return 0;
}

}  // namespace

Command table_command() {
  std::vector<Option> own = sheet_options();
  own.push_back(stand_in_runs_option());
  return {.name = "table",
          .operands = "[FILE [NAME]]",
          .most_operands = 2,
          .summary = "Print the scores of stored runs, or a table that an experiment file defines.",
          .example = "mine.yaml --rows model --columns context --output table.tex",
          .options = presentation_options(Presentation::table, own),
          .run = table};
}

}  // namespace lexgrid
