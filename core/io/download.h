#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "core/io/http.h"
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
  /// The destination is known to be damaged. It stays until the new file is whole.
  bool replaces = false;
};

/// Afterwards the destination exists, whole and verified. An interrupted download is resumed by the next.
void download(const Download& file, Reporter& reporter);

/// The file's digest in the same form as `like`, which is a SHA-256 or a git blob hash.
std::string digest_like(const std::string& like, const std::filesystem::path& file);

}  // namespace lexgrid
