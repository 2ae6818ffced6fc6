#pragma once

#include <string>
#include <vector>

#include "core/reporter.h"
#include "harness/config/presentation.h"
#include "results/tables/sheet.h"

// Each takes a presentation that is not yet `completed`, loads no model and changes no database. Those with a reporter
// warn of a display name that matches nothing.
namespace lexgrid {

/// For a table, a comparison or a breakdown.
std::vector<Sheet> make_sheets(const Presentation& presentation, const RunReader& reader, Reporter& reporter);

std::string make_picture(const Presentation& presentation, const RunReader& reader, PictureFormat format,
                         Reporter& reporter);

std::string make_page(const Presentation& presentation, const RunReader& reader, Reporter& reporter);

/// The runs that the presentation shows.
std::vector<StoredRun> runs_behind(const Presentation& presentation, const RunReader& reader);

/// The tables that `run` and `show` print.
std::string plain_tables(const RunReader& reader, const std::vector<StoredRun>& runs,
                         const std::vector<Metric>& metrics, const std::vector<std::string>& oracles = {no_oracle});

}  // namespace lexgrid
