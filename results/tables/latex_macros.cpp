#include "results/tables/latex_macros.h"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>

#include "core/text.h"
#include "results/tables/latex_format.h"
#include "results/tables/latex_text.h"
#include "results/tables/style.h"

namespace lexgrid {
namespace {

/// Leaves out the signs that TeX would act on, so that a key can be typed as it stands.
std::string key_part(std::string_view text) {
  std::string kept = on_one_line(text);
  std::erase_if(kept, [](char sign) { return std::string_view("\\{}%#^~$").find(sign) != std::string_view::npos; });
  const std::string part = fmt::to_string(fmt::join(split_at_spaces(kept), " "));
  return part.empty() ? part : '/' + part;
}

std::string labels_key(const Sheet& sheet, const SheetRow& row) {
  std::string key;
  for (std::size_t i = 0; i < row.entries.size() && !sheet.columns[i].numeric; ++i)
    key += key_part(row.entries[i].text);
  return key;
}

std::string column_key(const SheetColumn& column) {
  return column.whole_name.empty() ? key_part(column.group) + key_part(column.name) : key_part(column.whole_name);
}

}  // namespace

void Macros::add_table(const std::string& name, std::span<const Sheet> sheets) {
  add_caption(name, Caption{suggested_caption(sheets)}.text());
  for (const Sheet& sheet : sheets) {
    const std::string start = name + (sheets.size() > 1 ? key_part(sheet.print.name) : "");
    std::set<std::string> labels;
    for (const SheetRow& row : sheet.rows) labels.insert(labels_key(sheet, row));
    const bool needs_groups = labels.size() < sheet.rows.size();
    std::ranges::copy(sheet.print.numbered_names, std::inserter(numbered_names_, numbered_names_.end()));
    for (const SheetRow& row : sheet.rows) {
      const std::string key = start + (needs_groups ? key_part(row.group) : "") + labels_key(sheet, row);
      for (std::size_t i = 0; i < row.entries.size(); ++i) {
        if (sheet.columns[i].numeric)
          add_entry(key + column_key(sheet.columns[i]), row.entries[i], sheet.columns[i], row.caveats);
      }
    }
  }
}

void Macros::add_entry(const std::string& key, const Entry& entry, const SheetColumn& column, Caveats caveats) {
  add_caveats(caveats, entry.caveats);
  std::vector<std::string> notes;
  for (const Caveat& caveat : caveats) notes.push_back(caveat.note);
  const auto add = [&](const char* detail, const std::string& text, bool is_share) {
    std::string number = latex::figures(text, is_share);
    // The text may quote it inside a formula.
    if (number.starts_with('$')) number = fmt::format("\\ensuremath{{{{{}}}}}{}", number[1], number.substr(3));
    if (!text.empty()) macros_.emplace(key + detail, Macro{number, fmt::to_string(fmt::join(notes, " "))});
  };
  add("", entry.text, column.holds_shares);
  add("/sd", entry.spread, column.holds_shares);
  add("/difference", entry.difference, column.holds_shares);
  add("/low", entry.low, column.holds_shares);
  add("/high", entry.high, column.holds_shares);
  if (entry.p_value) add("/p", format_p_value(*entry.p_value), true);
}

void Macros::add_caption(const std::string& name, const std::string& text) {
  macros_.emplace(name + "/caption", Macro{latex::sentence(text)});
}

std::string Macros::to_latex(const std::string& version) const {
  std::string text = R"(% Needs no package. Input it in the preamble, and quote any key below as \lexgrid{KEY}.
\DeclareRobustCommand\lexgrid[1]{%
  \ifcsname lexgrid:\detokenize{#1}\endcsname
    \csname lexgrid:\detokenize{#1}\endcsname
  \else
    \PackageError{lexgrid}{No number has the key \detokenize{#1}}{The keys are in lexgrid-macros.tex.}%
  \fi}
\def\lexgridset#1#2{\expandafter\def\csname lexgrid:\detokenize{#1}\endcsname{#2}}
)";
  for (const auto& [key, macro] : macros_) {
    const auto is_part = [&](const std::string& name) { return key.find(name) != std::string::npos; };
    if (std::ranges::any_of(numbered_names_, is_part)) {
      text += latex::comment(
          fmt::format("{} is not set, since its number could pass to other runs. Give them a name.", key));
      continue;
    }
    if (macros_.count(key) > 1) {
      text += latex::comment(fmt::format("Several numbers have the key {}, so it is not set.", key));
      continue;
    }
    text += fmt::format("\\lexgridset{{{}}}{{{}}}{}", key, macro.text,
                        macro.remark.empty() ? "\n" : latex::comment(macro.remark));
  }
  return text + latex::comment("lexgrid:" + version);
}

}  // namespace lexgrid
