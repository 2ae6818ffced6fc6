#pragma once

#include <string>
#include <vector>

#include "tests/support/helpers.h"

namespace lexgrid::test {

struct Finished {
  int status = 0;
  std::string output;
  std::string errors;
};

std::string shell_word(const fs::path& path);
Finished shell(const std::string& command);

/// A wrapper with which the longest tests use the stage cache in LEXGRID_TEST_CACHE, if that is set.
std::string keep_cache();

/// A folder in which the real program runs, with a stage cache of its own.
class Workspace : public TemporaryFolder {
 public:
  /// `wrapper` goes before the program on the shell's command line.
  Finished lexgrid(const std::string& arguments, const std::string& wrapper = "") const;
  /// The output of a command that must succeed.
  std::string printed(const std::string& arguments) const;
  /// Each row of a query on `lexgrid.db`, with its cells joined by "|".
  std::vector<std::string> query(const std::string& sql) const;
  void copy_model(const fs::path& from, const std::string& name) const;
  /// Returns a wrapper that loads one of the libraries of tests/preload into a program run in this folder.
  std::string preload(const std::string& name) const;
};

}  // namespace lexgrid::test
