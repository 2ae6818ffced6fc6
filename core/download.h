#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "core/http.h"
#include "core/reporter.h"

namespace lexgrid {

struct Download {
  /// Shown in progress reports.
  std::string name;
  HttpRequest request;
  std::uint64_t size = 0;
  /// A SHA-256, or a git blob hash. Empty where none is known: only the size is checked then.
  std::string digest;
  std::filesystem::path destination;
  /// Processes that want the same file take turns on this one.
  std::filesystem::path lock;
};

/// Afterwards the destination exists, whole and verified. An interrupted download is resumed by the next.
void download(const Download& file, Reporter& reporter);

}  // namespace lexgrid
