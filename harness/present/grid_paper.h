#pragma once

#include <filesystem>

#include "core/reporter.h"
#include "harness/config/paper.h"

namespace lexgrid {

/// Reads an experiment file, or one with nothing but tables and plots. The file as it is now decides what its
/// selections find: see FileView.
Paper load_paper(const std::filesystem::path& path, bool with_stand_ins, const RunReader& reader, Reporter& reporter);

}  // namespace lexgrid
