#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "core/io/rows/rows.h"
#include "core/reporter.h"

namespace lexgrid {

/// The rows of a file that take the place of an earlier one.
class Repeats {
 public:
  explicit Repeats(std::string file) : file_(std::move(file)) {}

  void add(const Row& later, const Row& earlier);
  /// Warns of them. Throws where they show a file with a row for each word, of which only the last would count.
  void report(std::size_t all_rows, Reporter& reporter) const;

 private:
  std::string file_;
  /// The lines of the later row and of the earlier.
  std::vector<std::pair<std::size_t, std::size_t>> lines_;
  std::size_t of_one_word_ = 0;
};

}  // namespace lexgrid
