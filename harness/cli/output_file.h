#pragma once

#include <filesystem>
#include <string_view>

#include "harness/cli/command.h"

namespace lexgrid {

inline Option force_option() {
  return {"force", "", "Replace a file even if lexgrid did not write it, or it has been edited since."};
}

/// Throws unless the path is free, or holds an earlier output that nobody has edited, or `--force` is given. A database
/// and an experiment file are never replaced.
void require_replaceable(const std::filesystem::path& path, const Arguments& arguments);

/// Replaces the file whole if `require_replaceable` allows it, and notes in the cache that lexgrid wrote it.
void write_output(const std::filesystem::path& path, std::string_view bytes, const Arguments& arguments);

}  // namespace lexgrid
