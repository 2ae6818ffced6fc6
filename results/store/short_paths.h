#pragma once

#include <map>
#include <span>
#include <string>

#include "results/store/stored_run.h"

namespace lexgrid {

/// Hides the folders of inputs, which often name a person or a lab. "/home/me/gold.tsv" becomes ".../gold.tsv", with as
/// many of its last folders as tell it from the other inputs.
class ShortPaths {
 public:
  explicit ShortPaths(std::span<const StoredRun> runs);

  /// The text with each absolute path of the runs' inputs shortened.
  std::string operator()(std::string_view text) const;

 private:
  /// In reverse order, so that a path comes before any that it begins with.
  std::map<std::string, std::string, std::greater<>> short_forms_;
};

}  // namespace lexgrid
