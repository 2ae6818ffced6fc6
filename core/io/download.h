#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "core/io/http.h"
#include "core/reporter.h"

namespace lexgrid {

struct Download {
  /// The name that progress reports show.
  std::string name;
  HttpRequest request;
  std::uint64_t size = 0;
  /// The expected SHA-256 or git blob hash. If it is empty, only the size is checked.
  std::string digest;
  std::filesystem::path destination;
  /// The lock file on which processes that want the same download take turns.
  std::filesystem::path lock;
  /// Set this if the destination exists but is damaged. It is kept until the new file is complete.
  bool replaces = false;
};

/// Downloads and verifies the file, or throws. The next call resumes an interrupted download.
void download(const Download& file, Reporter& reporter);

/// Returns the file's digest in the same form as `like`, which is a SHA-256 or a git blob hash.
std::string digest_like(const std::string& like, const std::filesystem::path& file);

}  // namespace lexgrid
