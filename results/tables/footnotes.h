#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace lexgrid {

/// The numbered notes under a table. A note keeps its number however often it is added.
class Footnotes {
 public:
  /// Adds the note if it is new, and returns its mark, such as "[2]".
  std::string mark(const std::string& note);
  const std::vector<std::string>& notes() const { return notes_; }
  /// Returns a line for each note, beginning with its mark.
  std::string text() const;

 private:
  std::map<std::string, std::size_t> places_;
  std::vector<std::string> notes_;
};

}  // namespace lexgrid
