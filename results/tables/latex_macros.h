#pragma once

#include <map>
#include <set>
#include <span>
#include <string>

#include "results/tables/sheet.h"

namespace lexgrid {

/// The numbers and captions of a paper, for its text to quote as `\lexgrid{table/row/column}`.
class Macros {
 public:
  /// Adds each number of the table, with its details, and the suggested caption.
  void add_table(const std::string& name, std::span<const Sheet> sheets);
  /// `text` is plain.
  void add_caption(const std::string& name, const std::string& text);

  /// A key that is missing, that two numbers have, or that holds a numbered name is an error in the document that
  /// quotes it.
  std::string to_latex(const std::string& version) const;

 private:
  struct Macro {
    std::string text;
    std::string remark;
  };

  void add_entry(const std::string& key, const Entry& entry, const SheetColumn& column, Caveats caveats);

  std::multimap<std::string, Macro> macros_;
  std::set<std::string> numbered_names_;
};

}  // namespace lexgrid
