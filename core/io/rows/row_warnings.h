#pragma once

#include <string>
#include <string_view>

#include "core/error.h"
#include "core/reporter.h"
#include "core/text.h"

namespace lexgrid {

/// Warnings of one kind about the rows of one file. It shows the first few, and reports the number of the others when
/// it is destroyed.
class RowWarnings {
 public:
  explicit RowWarnings(Reporter& reporter) : reporter_(reporter) {}
  RowWarnings(const RowWarnings&) = delete;
  RowWarnings& operator=(const RowWarnings&) = delete;
  ~RowWarnings() {  // NOLINT(bugprone-exception-escape): only memory can fail here.
    if (count_ > most_shown)
      reporter_.warn(fmt::format("{}, and likewise in {}", last_, counted(count_ - most_shown, "more row")));
    if (count_ == most_shown) reporter_.warn(last_);
  }

  void add(const Location& location, std::string_view message) {
    if (++count_ > most_shown) return;
    last_ = fmt::format("{}: {}", location, message);
    if (count_ < most_shown) reporter_.warn(last_);
  }

 private:
  static constexpr std::size_t most_shown = 3;

  Reporter& reporter_;
  /// The last warning to be shown. It is held back so that the number of the others can be added to it.
  std::string last_;
  std::size_t count_ = 0;
};

}  // namespace lexgrid
