#include "results/analysis/run_sheet.h"

#include <cstddef>
#include <string>

#include "core/text.h"
#include "results/selection/caveat.h"

namespace lexgrid {
namespace {

/// A run needs no letter where it is the only one.
std::string letter_prefix(std::span<const StoredRun> runs, std::size_t index) {
  return runs.size() == 1 ? "" : std::string{static_cast<char>('A' + index), ':', ' '};
}

}  // namespace

Sheet run_sheet(std::span<const StoredRun> runs) {
  Sheet sheet{.title = runs.size() == 1 ? "Run" : "Runs", .columns = {{"description"}}};
  for (std::size_t i = 0; i < runs.size(); ++i) {
    for (const std::string& line : split_list(describe_run(runs[i]), '\n')) {
      sheet.rows.push_back({.entries = {{letter_prefix(runs, i) + line}}, .runs = {runs[i].id}});
    }
  }
  return sheet;
}

void attribute_to(std::span<const StoredRun> runs, Sheet& sheet) {
  for (std::size_t i = 0; i < runs.size(); ++i) {
    for (SheetRow& row : sheet.rows) row.runs.push_back(runs[i].id);
    for (const Caveat& caveat : caveats_of(runs[i])) sheet.notes.push_back(letter_prefix(runs, i) + caveat.note);
  }
}

}  // namespace lexgrid
