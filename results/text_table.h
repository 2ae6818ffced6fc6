#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace lexgrid {

using TextRow = std::vector<std::string>;

/// Lines with their columns aligned to the left. A row's last cell may run past its column.
std::string align_columns(const std::vector<TextRow>& rows, const std::string& indent = "");

/// With a space for each control character.
std::string on_one_line(std::string_view text);

/// Such as "3.35%".
std::string percent(std::size_t part, std::size_t whole);

/// Numbered notes under a table. A text has one number, however often it is given.
class Footnotes {
 public:
  /// Such as "[2]".
  std::string mark(const std::string& note);
  /// From 0.
  std::size_t place_of(const std::string& note);
  const std::vector<std::string>& notes() const { return notes_; }
  std::string text() const;

 private:
  std::map<std::string, std::size_t> places_;
  std::vector<std::string> notes_;
};

}  // namespace lexgrid
