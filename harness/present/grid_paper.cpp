#include "harness/present/grid_paper.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "core/process.h"
#include "core/text.h"
#include "harness/config/document.h"
#include "harness/config/experiment.h"

namespace lexgrid {
namespace {

/// The labels of a cell but for its precision, which only the plan knows.
using Point = std::tuple<std::string, std::string, std::string, std::string, std::string, std::string, std::size_t>;

Point point_of(const Labels& labels) {
  return {labels.dataset, labels.model,       labels.context,   labels.filter,
          labels.ranker,  labels.post_filter, labels.candidates};
}

Point point_of(const CellSpec& cell, const StandIns& stand_ins) {
  const auto stand_in = stand_ins.find(cell.source->model_label);
  return {cell.dataset->label,
          stand_in == stand_ins.end() ? cell.source->model_label : model_named(stand_in->second).label,
          cell.source->context_label,
          cell.filter->label,
          cell.ranker->label,
          cell.post_filter->label,
          cell.candidates};
}

struct Precisions {
  std::set<std::string> asked;
  std::set<std::string> stored;

  /// A cell that runs no network is stored in the full precision, whichever was asked for.
  bool has(const std::string& precision) const {
    return asked.contains(precision) ||
           (!asked.empty() && stored == std::set<std::string>{precision} && precision == full_precision);
  }
};

FileView view_of(const Experiment& experiment, const std::string& file, const RunReader& reader, Reporter& reporter) {
  std::vector<StoredRun> runs = reader.runs();
  std::erase_if(runs, [&](const StoredRun& run) {
    return run.origin != Origin::grid || run.labels.experiment != experiment.name;
  });
  std::map<Point, Precisions> points;
  for (const CellSpec& cell : experiment.cells)
    points[point_of(cell, experiment.stand_ins)].asked.insert(cell.precision);
  for (const StoredRun& run : runs) {
    if (run.latest) points[point_of(run.labels)].stored.insert(run.labels.precision);
  }

  FileView view;
  std::set<std::int64_t> unshown;
  for (const StoredRun& run : runs) {
    if (experiment.chosen_on.contains(run.labels.dataset)) view.chosen_on_test.insert(run.result);
    if (points[point_of(run.labels)].has(run.labels.precision)) continue;
    view.other_cells.insert(run.cell);
    if (run.latest && !run.error) unshown.insert(run.result);
  }
  for (const StoredRun& run : runs) {
    if (!view.other_cells.contains(run.cell)) unshown.erase(run.result);
  }
  if (!unshown.empty()) {
    reporter.warn(fmt::format("the grid of {} lacks {}, left out here; '--experiment {}' in the file's place takes all",
                              file, counted(unshown.size(), "stored run"), for_shell(experiment.name)));
  }
  const auto is_missing = [](const auto& point) { return !point.second.asked.empty() && point.second.stored.empty(); };
  if (const auto missing = std::ranges::count_if(points, is_missing); missing > 0 && !runs.empty())
    reporter.warn(fmt::format("{} has {} not yet run", file, counted(static_cast<std::size_t>(missing), "cell")));
  return view;
}

}  // namespace

Paper load_paper(const std::filesystem::path& path, bool with_stand_ins, const RunReader& reader, Reporter& reporter) {
  const Node document = load_document(path, {});
  if (document.find("grid") == nullptr && document.find("paired") == nullptr) return parse_paper(document, "");
  const Experiment experiment = make_experiment({path, document, false, with_stand_ins});
  Paper paper = parse_paper(document, experiment.name);
  paper.plain_table.selection.file = view_of(experiment, path.string(), reader, reporter);
  for (Presentation& item : paper.items) item.selection.file = paper.plain_table.selection.file;
  return paper;
}

}  // namespace lexgrid
