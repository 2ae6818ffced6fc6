#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/ranges.h>

#include "core/error.h"
#include "results/plots/plot.h"
#include "results/tables/layout.h"

namespace lexgrid {
namespace {

constexpr std::size_t most_columns = 6;
constexpr std::size_t most_rows = 30;

using Lines = std::vector<std::string>;

double height_of(std::span<const Lines> labels) {
  return Canvas::line_height * static_cast<double>(std::ranges::max(labels, {}, &Lines::size).size());
}

/// A label that takes more than `most_lines` becomes a letter, which a note spells out.
class Labeller {
 public:
  Labeller(std::span<const System> systems, std::span<const Field> apart, const DisplayNames& names)
      : apart_(apart), names_(names) {
    for (const System& system : systems) models_.insert(system.run().labels.model);
  }

  Lines label(const System& system, const Fields& fields, double width, std::size_t most_lines) {
    Lines parts;
    for (const Field& field : fields) parts.push_back(short_label(system.run(), field, apart_, names_, models_));
    const std::string text = fmt::to_string(fmt::join(parts, ", "));
    if (Lines lines = wrap(text, width); lines.size() <= most_lines || notes_.size() == 'z' - 'a' + 1) return lines;
    const std::string letter = fmt::format("({})", static_cast<char>('a' + notes_.size()));
    notes_.push_back(letter + ' ' + text);
    return {letter};
  }

  const Lines& notes() const { return notes_; }

 private:
  std::span<const Field> apart_;
  const DisplayNames& names_;
  std::set<std::string> models_;
  Lines notes_;
};

/// From nearly white to dark blue, so that it reads the same in grey.
std::string shade(double share) {
  const auto between = [&](double light, double dark) { return static_cast<int>(std::lerp(light, dark, share)); };
  return fmt::format("#{:02X}{:02X}{:02X}", between(0xEC, 0x08), between(0xF3, 0x45), between(0xFB, 0x8C));
}

/// `share` is its score's place between the lowest and the highest, and empty for a cell without one.
void draw_cell(Canvas& canvas, std::size_t x, std::size_t y, std::optional<double> share, const Lines& lines,
               double row_height) {
  canvas.command("set object rectangle from {},{} to {},{} back fillcolor rgb '{}' fillstyle solid border rgb 'white'",
                 x, y, x + 1, y + 1, share ? shade(*share) : "white");
  const double lift = Canvas::line_height * static_cast<double>(lines.size() - 1) / 2 / row_height;
  canvas.command("set label {} at {}.5,{} center front textcolor rgb '{}'", quote(lines), x,
                 static_cast<double>(y) + 0.5 - lift, share > 0.6 ? "white" : "black");
}

Lines text_of(const System* cell, const Style& style, Canvas& canvas) {
  if (cell == nullptr) return {"-"};
  const Entry entry = style.entry(*cell, 0);
  Lines lines{entry.text.empty() ? "-" : entry.text};
  if (!entry.spread.empty()) lines.push_back("±" + entry.spread);
  if (!cell->caveats.empty()) lines.push_back(canvas.marks(cell->caveats).substr(1));
  return lines;
}

void draw_cells(Canvas& canvas, const Layout& layout, const Style& style, double row_height) {
  const auto has_score = [](const System* cell) { return cell != nullptr && !cell->scores.empty(); };
  std::set<double> scores;
  for (const Layout::Row& row : layout.rows) {
    for (const System* cell : row.cells) {
      if (has_score(cell)) scores.insert(cell->scores.front());
    }
  }
  const double least = *scores.begin();
  const double range = std::max(*scores.rbegin() - least, 1e-9);
  for (std::size_t y = 0; y < layout.rows.size(); ++y) {
    for (std::size_t x = 0; x < layout.columns.size(); ++x) {
      const System* cell = layout.rows[y].cells[x];
      const auto share = has_score(cell) ? std::optional((cell->scores.front() - least) / range) : std::nullopt;
      draw_cell(canvas, x, y, share, text_of(cell, style, canvas), row_height);
    }
  }
}

}  // namespace

Canvas plot_heat_map(const PlotInput& input) {
  TableSpec spec = input.spec;
  if (spec.rows.empty()) spec.rows = {{"model"}};
  if (spec.columns.empty()) spec.columns = {{"context"}};
  for (const Fields& fields : {spec.rows, spec.columns}) {
    for (const Field& field : fields) require_known(field, input.runs);
  }
  std::vector<System> systems = make_systems(input.runs, spec.over_seeds);
  require_same_data(systems);
  const auto imported =
      std::erase_if(systems, [](const System& system) { return system.run().origin != Origin::grid; });
  score_systems(input.reader, systems, {spec.metrics.data(), 1});
  if (std::ranges::all_of(systems, [](const System& system) { return system.scores.empty(); })) {
    throw Error("a heat map takes scored runs of a grid, and there are none");
  }
  const Layout layout = lay_out(systems, spec, {spec.metrics.data(), 1});
  if (layout.columns.size() > most_columns || layout.rows.size() > most_rows) {
    throw Error(
        "a heat map is legible with up to {} rows and {} columns, not {} and {}; choose with --where, or swap --rows "
        "and --columns",
        most_rows, most_columns, layout.rows.size(), layout.columns.size());
  }

  Labeller labeller(systems, layout.apart, spec.style.names);
  const double left = layout.columns.size() > 4 ? 46 : 62;
  const double column_width = (Canvas::width - left - 8) / static_cast<double>(layout.columns.size());
  std::vector<Lines> rows;
  std::vector<Lines> columns;
  rows.reserve(layout.rows.size());
  for (const Layout::Row& row : layout.rows)
    rows.push_back(labeller.label(**std::ranges::find_if(row.cells, std::identity()), layout.row_fields, left - 4, 3));
  columns.reserve(layout.columns.size());
  for (std::size_t x = 0; x < layout.columns.size(); ++x) {
    const auto filled =
        std::ranges::find_if(layout.rows, [&](const Layout::Row& row) { return row.cells[x] != nullptr; });
    columns.push_back(labeller.label(*filled->cells[x], spec.columns, column_width - 2, 2));
  }
  const double row_height = std::max(height_of(rows), Canvas::line_height * (spec.over_seeds ? 3 : 2)) + 4;

  Canvas canvas({left, height_of(columns) + 6, row_height * static_cast<double>(rows.size()), 2});
  canvas.command("unset border\nunset tics\nset xrange [0:{}]\nset yrange [{}:0]", columns.size(), rows.size());
  const double line = Canvas::line_height / row_height;
  for (std::size_t y = 0; y < rows.size(); ++y) {
    canvas.command("set label {} at 0,{} right offset -0.5,0", quote(rows[y]),
                   static_cast<double>(y) + 0.5 - line * static_cast<double>(rows[y].size() - 1) / 2);
  }
  for (std::size_t x = 0; x < columns.size(); ++x) {
    canvas.command("set label {} at {}.5,{} center", quote(columns[x]), x,
                   -line * (static_cast<double>(columns[x].size()) - 0.3));
  }
  draw_cells(canvas, layout, spec.style, row_height);
  canvas.plot(std::vector<std::vector<double>>{{0, 0}}, "using 1:2 with lines");
  for (const std::string& note : labeller.notes()) canvas.note(note);
  canvas.note(
      fmt::format("{}: darker is higher. {}", spec.style.names.of(spec.metrics.front().name), spec.style.legend({})));
  canvas.note(describe_runs(systems, layout.shown, layout.apart, spec.style.names));
  if (const std::string hidden = describe_hidden(layout); !hidden.empty()) canvas.note(hidden);
  if (imported > 0) canvas.note("Imported runs are not shown.");
  return canvas;
}

}  // namespace lexgrid
