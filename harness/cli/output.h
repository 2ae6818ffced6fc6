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

/// Returns the presentation with what the format asks of its sheets.
Presentation for_format(Presentation presentation, const SheetFormat& format);

/// Returns the sheets in that format. In LaTeX they are a whole float where the presentation is one.
std::string format_sheets(std::span<const Sheet> sheets, const Presentation& presentation, const SheetFormat& format);

/// Makes a table, a comparison, a breakdown or a choice, with the command line's settings laid over it.
void print_sheets(Presentation presentation, const RunReader& reader, const Arguments& arguments, Reporter& reporter);

/// The format that the ending of the file's name stands for. Throws for any other ending.
PictureFormat picture_format(const std::filesystem::path& path);

/// Writes the picture. Where it has a caption and LaTeX can take it, a whole float goes beside it, in a file that ends
/// in .tex. Returns the caption as plain text.
std::string write_figure(const std::filesystem::path& path, const Canvas& figure, const Presentation& presentation,
                         const Arguments& arguments, Reporter& reporter);

}  // namespace lexgrid
