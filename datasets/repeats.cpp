#include "datasets/repeats.h"

#include "core/error.h"
#include "core/io/rows/row_warnings.h"

namespace lexgrid {

void Repeats::add(const Row& later, const Row& earlier) {
  lines_.emplace_back(later.line, earlier.line);
  if (later.words.size() == 1 && earlier.words.size() == 1) ++of_one_word_;
}

void Repeats::report(std::size_t all_rows, Reporter& reporter) const {
  if (of_one_word_ > 1 && 3 * of_one_word_ >= all_rows) {
    throw Error(Location{file_, lines_.front().first},
                "the file has a row for each word; put all the words of a sentence and its target in one row");
  }
  RowWarnings warnings(reporter);
  for (const auto& [later, earlier] : lines_)
    warnings.add({file_, later},
                 fmt::format("repeats the sentence and target of line {}; the later row counts", earlier));
}

}  // namespace lexgrid
