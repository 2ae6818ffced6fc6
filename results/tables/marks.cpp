#include "results/tables/marks.h"

#include <algorithm>
#include <array>

namespace lexgrid {
namespace {

using Holders = std::vector<Caveats*>;

/// Letters follow the symbols, since a raised digit after a number reads as a power.
std::string letters_for(std::size_t place) {
  constexpr std::size_t letters = 26;
  return (place < letters ? "" : letters_for(place / letters - 1)) + static_cast<char>('a' + place % letters);
}

bool is_figure(const Entry& entry, const SheetColumn& column) {
  return !entry.caveats.empty() || (column.numeric && !entry.text.empty());
}

/// The caveats of the figures in the columns from `first` to before `end`.
Holders figures_of(std::span<SheetRow> rows, std::span<const SheetColumn> columns, std::size_t first, std::size_t end) {
  Holders holders;
  for (SheetRow& row : rows) {
    for (std::size_t i = first; i < std::min(end, row.entries.size()); ++i) {
      if (is_figure(row.entries[i], columns[i])) holders.push_back(&row.entries[i].caveats);
    }
  }
  return holders;
}

Holders caveats_by_row(std::span<SheetRow> rows) {
  Holders holders;
  for (SheetRow& row : rows) holders.push_back(&row.caveats);
  return holders;
}

/// Calls `take` with the bounds of each run of neighbours that have the same group, unless that is empty.
template <typename Items, typename Take>
void each_group(const Items& items, const Take& take) {
  for (std::size_t first = 0, end = 0; first < items.size(); first = end) {
    while (end < items.size() && items[end].group == items[first].group) ++end;
    if (!items[first].group.empty()) take(first, end);
  }
}

}  // namespace

Caveats briefly(const Caveats& caveats) {
  Caveats brief;
  for (const Caveat& caveat : caveats) {
    const std::string& sentence = caveat.brief.empty() ? caveat.note : caveat.brief;
    if (std::ranges::count(brief, sentence, &Caveat::note) == 0) brief.push_back({caveat.kind, sentence});
  }
  return brief;
}

Caveats take_shared(std::span<Caveats* const> holders) {
  if (holders.empty()) return {};
  Caveats shared = *holders.front();
  const auto is_among = [](const Caveats& caveats, const Caveat& one) { return std::ranges::count(caveats, one) > 0; };
  for (const Caveats* own : holders) std::erase_if(shared, [&](const Caveat& one) { return !is_among(*own, one); });
  for (Caveats* own : holders) std::erase_if(*own, [&](const Caveat& one) { return is_among(shared, one); });
  return shared;
}

Caveats take_shared(Sheet& sheet) {
  return sheet.rows.size() < 2 ? Caveats() : take_shared(caveats_by_row(sheet.rows));
}

MarkedSheet::MarkedSheet(Sheet whole)
    : sheet(std::move(whole)),
      of_columns(sheet.columns.size()),
      of_column_groups(sheet.columns.size()),
      of_row_groups(sheet.rows.size()) {
  const std::span rows(sheet.rows);
  for (SheetRow& row : rows) {
    row.caveats = briefly(row.caveats);
    for (Entry& entry : row.entries) {
      entry.caveats = briefly(entry.caveats);
      std::erase_if(entry.caveats, [&](const Caveat& one) { return std::ranges::count(row.caveats, one) > 0; });
    }
    add_caveats(row.caveats, take_shared(figures_of({&row, 1}, sheet.columns, 0, sheet.columns.size())));
  }
  of_table = take_shared(caveats_by_row(rows));
  each_group(sheet.rows, [&](std::size_t first, std::size_t end) {
    if (end - first > 1) of_row_groups[first] = take_shared(caveats_by_row(rows.subspan(first, end - first)));
  });
  each_group(sheet.columns, [&](std::size_t first, std::size_t end) {
    std::ranges::fill(std::span(of_column_groups).subspan(first, end - first),
                      take_shared(figures_of(rows, sheet.columns, first, end)));
  });
  for (std::size_t i = 0; i < sheet.columns.size() && rows.size() > 1; ++i)
    of_columns[i] = take_shared(figures_of(rows, sheet.columns, i, i + 1));
}

std::vector<std::string> Symbols::of(const Caveats& caveats) {
  constexpr std::array signs{"†", "‡", "§", "¶"};
  std::vector<std::string> symbols;
  for (const Caveat& caveat : caveats) {
    const auto place =
        static_cast<std::size_t>(std::ranges::find(meanings_, caveat.note, &Meaning::sentence) - meanings_.begin());
    if (place == meanings_.size())
      meanings_.push_back({place < signs.size() ? signs.at(place) : letters_for(place - signs.size()), caveat.note});
    symbols.push_back(meanings_[place].symbol);
  }
  return symbols;
}

}  // namespace lexgrid
