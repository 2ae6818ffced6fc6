#pragma once

#include <string>
#include <vector>

#include "core/reporter.h"
#include "harness/config/presentation.h"
#include "results/store/gated_gold.h"
#include "results/tables/sheet.h"

// Each `make_` takes a presentation that is not yet `completed`, loads no model, changes no database, and applies
// `check_labels`.
namespace lexgrid {

/// Gives the presentation lexgrid's version, and has it record the display names that are looked up.
Presentation with_records(Presentation presentation);

/// Call it once a presentation `with_records` has been made. A display name that matched nothing is an error where it
/// was typed. That of a file gives a warning, since an option may have left its runs out.
void check_labels(const Presentation& made, Reporter& reporter);

/// For a table, a comparison, a breakdown or a choice.
std::vector<Sheet> make_sheets(const Presentation& presentation, const RunReader& reader, Reporter& reporter);

Canvas make_figure(const Presentation& presentation, const RunReader& reader, Reporter& reporter);

std::string make_page(const Presentation& presentation, const RunReader& reader, Reporter& reporter,
                      GatedGold gated_gold = GatedGold::withheld);

/// The runs that the presentation shows.
std::vector<StoredRun> runs_behind(const Presentation& presentation, const RunReader& reader);

/// The tables that `run` and `show` print. Without metrics, each has its dataset's own.
std::string plain_tables(const RunReader& reader, const std::vector<StoredRun>& runs,
                         const std::vector<Metric>& metrics, const std::vector<std::string>& bounds = {no_oracle});

}  // namespace lexgrid
