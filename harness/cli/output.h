#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "harness/cli/command.h"
#include "harness/cli/output_file.h"
#include "harness/config/presentation.h"
#include "results/tables/sheet.h"

namespace lexgrid {

/// Throws with a suggestion.
const SheetFormat& sheet_format(std::string_view name);

/// `--format`, `--output` and `--force`, which the functions below read.
std::vector<Option> sheet_options();
const SheetFormat& chosen_format(const Arguments& arguments);
void print_or_write(std::string_view text, const Arguments& arguments);

/// Under the first row's headings: as columns, or with `--json` as a list of objects.
void print_listing(const std::vector<TextRow>& rows, const Arguments& arguments);

/// Makes a table, a comparison or a breakdown from the database that `--db` names.
void print_sheets(Presentation presentation, const Arguments& arguments, Reporter& reporter);

}  // namespace lexgrid
