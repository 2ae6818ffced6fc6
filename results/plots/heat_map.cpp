#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/text.h"
#include "results/plots/plot.h"
#include "results/plots/text_width.h"
#include "results/tables/layout.h"
#include "results/tables/score_table.h"

// A heat map is a table of one metric, drawn.
namespace lexgrid {
namespace {

constexpr std::size_t most_rows = 30;
constexpr double least_label_width = 5;

double height_of(std::span<const Lines> labels) {
  return Canvas::line_height * static_cast<double>(std::ranges::max(labels, {}, &Lines::size).size());
}

/// From nearly white to dark blue, so that it reads the same in grey.
std::string shade(double share) {
  const auto between = [&](double light, double dark) { return static_cast<int>(std::lerp(light, dark, share)); };
  return fmt::format("#{:02X}{:02X}{:02X}", between(0xEC, 0x08), between(0xF3, 0x45), between(0xFB, 0x8C));
}

Sheet table_to_draw(const PlotInput& input) {
  TableSpec spec = input.spec;
  if (spec.rows.empty() && spec.systems.empty()) spec.rows = {{"model"}};
  if (spec.columns.empty()) spec.columns = {{"context"}};
  std::vector<StoredRun> runs(input.runs.begin(), input.runs.end());
  if (!lays_out(spec, "dataset") && !lays_out(spec, "language")) require_same_data(make_systems(runs, false));
  // An imported run has no method to give it a column.
  const bool has_columns_for_imports = std::ranges::all_of(spec.columns, &Field::is_data);
  const auto imported =
      std::erase_if(runs, [&](const StoredRun& run) { return run.origin != Origin::grid && !has_columns_for_imports; });
  if (runs.empty()) throw Error("a heat map takes scored runs of a grid, and there are none");
  Sheet sheet = score_tables(input.reader, std::move(runs), spec).front();
  if (imported > 0) sheet.print.caption.emplace_back("Imported runs are not shown.");
  return sheet;
}

class HeatMap {
 public:
  HeatMap(const Sheet& table, Canvas& canvas)
      : marked_(table),
        sheet_(marked_.sheet),
        canvas_(canvas),
        labels_(static_cast<std::size_t>(std::ranges::count(sheet_.columns, false, &SheetColumn::numeric))),
        columns_(sheet_.columns.size() - labels_) {
    for (const SheetRow& row : sheet_.rows) {
      row_labels_.push_back(label_of(row));
      for (const Entry& entry : std::span(row.entries).subspan(labels_)) {
        cells_.push_back({(entry.text.empty() ? "-" : without_zero(entry.text)) + canvas.marks(entry.caveats)});
        if (!entry.spread.empty()) cells_.back().push_back("±" + without_zero(entry.spread));
        if (const auto score = parse_number<double>(entry.text)) scores_.insert(*score);
      }
    }
    if (scores_.empty()) throw Error("a heat map takes scored runs of a grid, and there are none");
  }

  void draw(const std::string& title) {
    const auto widest = [](std::span<const Lines> texts) { return width_of(std::ranges::max(texts, {}, width_of)); };
    // The best is in bold, which is wider.
    const double cell_width = 1.1 * widest(cells_) + 0.2;
    const std::string shared = shared_heading();
    Lines titles;
    double word_width = cell_width;
    for (std::size_t i = labels_; i < sheet_.columns.size(); ++i) {
      titles.push_back(sheet_.columns[i].group.substr(shared.empty() ? 0 : shared.size() + 3) +
                       canvas_.marks(marked_.of_column_groups[i]));
      for (const std::string_view word : split_at_spaces(titles.back()))
        word_width = std::max(word_width, text_width(word) + 0.3);
    }
    // Where they can, the rows' labels leave enough room for each word of a column's heading to stay whole.
    const auto room_beside = [&](double column) {
      return canvas_.width() - column * static_cast<double>(columns_) - 0.9;
    };
    const double label_room = room_beside(room_beside(word_width) >= least_label_width ? word_width : cell_width);
    std::vector<Lines> rows;
    rows.reserve(row_labels_.size());
    for (const std::string& label : row_labels_)
      rows.push_back(wrap(label, std::clamp(label_room, least_label_width, canvas_.width() * 0.4)));
    const double left = widest(rows) + 0.7;
    const double room = canvas_.width() - left - 0.1;
    const auto most_columns = static_cast<std::size_t>(room / cell_width);
    if (columns_ > most_columns || rows.size() > most_rows) {
      throw Error(
          "this heat map is legible with up to {} rows and {} columns, not {} and {}; choose with --where, swap --rows "
          "and --columns, or add --two-column",
          most_rows, most_columns, rows.size(), columns_);
    }
    std::vector<Lines> headings;
    headings.reserve(columns_);
    for (const std::string& text : titles) headings.push_back(wrap(text, room / static_cast<double>(columns_) - 0.2));
    const double row_height = std::max(height_of(rows), height_of(cells_));
    const auto count = static_cast<double>(rows.size());
    const double top = height_of(headings) + (shared.empty() ? 0 : Canvas::line_height) + 0.1;
    canvas_.set_frame({left, top + 0.3, 0.1, 2, (row_height + 0.7) * count, row_height * count});
    canvas_.set_axis_titles(canvas_.marked_title(title, marked_.of_table));
    canvas_.command("unset border\nunset tics\nset xrange [0:{}]\nset yrange [{}:0]", columns_, rows.size());
    canvas_.write({shared}, "graph 0.5, screen 1 - 0.7 * em", "center");
    for (std::size_t x = 0; x < columns_; ++x) {
      const double middle = Canvas::line_height * static_cast<double>(headings[x].size()) / 2;
      canvas_.write(headings[x], fmt::format("first {}.5, screen 1 - {:e} * em", x, top - middle), "center");
    }
    for (std::size_t y = 0; y < rows.size(); ++y) {
      canvas_.write(rows[y], fmt::format("screen {:e}, first {}.5", (left - 0.5) / canvas_.width(), y), "right");
      for (std::size_t x = 0; x < columns_; ++x) draw_cell(x, y);
    }
    canvas_.plot(std::vector<std::vector<double>>{{0, 0}}, "using 1:2 with lines");
  }

 private:
  std::string without_zero(const std::string& number) const {
    return sheet_.columns.back().holds_shares && number.starts_with("0.") ? number.substr(1) : number;
  }

  /// The field with which every column's heading begins, as in "Candidates = 5". It is empty where there is none.
  std::string shared_heading() const {
    const std::string& last = sheet_.columns.back().group;
    const std::string start = last.substr(0, last.find(" = "));
    const auto has_start = [&](const SheetColumn& column) { return column.group.starts_with(start + " = "); };
    return std::ranges::all_of(std::span(sheet_.columns).subspan(labels_), has_start) ? start : "";
  }

  std::string label_of(const SheetRow& row) const {
    const auto first = std::ranges::find(sheet_.rows, row.group, &SheetRow::group) - sheet_.rows.begin();
    Caveats caveats = marked_.of_row_groups.at(static_cast<std::size_t>(first));
    add_caveats(caveats, row.caveats);
    Lines parts;
    for (std::size_t i = 0; i < labels_; ++i) {
      const std::string& text = row.entries[i].text;
      if (!text.empty()) parts.push_back(with_field(sheet_.columns[i].name, text));
    }
    return fmt::format("{}{}{}", row.group.empty() ? "" : row.group + ": ", fmt::join(parts, ", "),
                       canvas_.marks(caveats));
  }

  void draw_cell(std::size_t x, std::size_t y) {
    const Entry& entry = sheet_.rows[y].entries[labels_ + x];
    const auto score = parse_number<double>(entry.text);
    const double share = (score.value_or(0) - *scores_.begin()) / std::max(*scores_.rbegin() - *scores_.begin(), 1e-9);
    canvas_.command(
        "set object rectangle from {},{} to {},{} back fillcolor rgb '{}' fillstyle solid border rgb 'white'", x, y,
        x + 1, y + 1, score ? shade(share) : "white");
    canvas_.write(
        cells_[y * columns_ + x], fmt::format("{}.5,{}.5", x, y),
        fmt::format("center textcolor rgb '{}'{}", share > 0.6 ? "white" : "black", entry.best ? " font bold" : ""));
  }

  MarkedSheet marked_;
  const Sheet& sheet_;
  Canvas& canvas_;
  std::size_t labels_;
  std::size_t columns_;
  Lines row_labels_;
  /// Row by row.
  std::vector<Lines> cells_;
  std::set<double> scores_;
};

}  // namespace

Canvas plot_heat_map(const PlotInput& input) {
  const Sheet sheet = table_to_draw(input);
  Canvas canvas(input.figure);
  for (const std::string& sentence : sheet.print.caption) canvas.note(sentence);
  canvas.note("Darker is higher.");
  for (const std::string& sentence : sheet.print.legend) canvas.explain(sentence);
  for (const std::string& line : provenance_of({&sheet, 1})) canvas.record(line);
  HeatMap(sheet, canvas).draw(axis_title(input.spec.metrics.front().name, input.spec.style));
  return canvas;
}

}  // namespace lexgrid
