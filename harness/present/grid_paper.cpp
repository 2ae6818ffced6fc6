#include "harness/present/grid_paper.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <tuple>

#include "core/process.h"
#include "core/text.h"
#include "harness/config/document.h"
#include "harness/config/experiment.h"
#include "harness/run/outcome.h"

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

/// The precisions in which the grid asks for a point, each with whether a run answers it.
using Precisions = std::map<std::string, bool>;

/// Notes those that the run answers. One without a model is stored in the full precision, whichever was asked for.
bool answers_any(const StoredRun& run, Precisions& asked) {
  const bool has_model = run.configuration.find(R"("input":"model )") != std::string::npos;
  bool any = false;
  for (auto& [precision, is_answered] : asked) {
    if (precision != run.labels.precision && (has_model || run.labels.precision != full_precision)) continue;
    is_answered |= run.latest;
    any = true;
  }
  return any;
}

FileView view_of(const Experiment& experiment, const std::string& file, const RunReader& reader, Reporter& reporter) {
  std::vector<StoredRun> runs = reader.runs();
  std::erase_if(runs, [&](const StoredRun& run) {
    return run.origin != Origin::grid || run.labels.experiment != experiment.name;
  });
  std::map<Point, Precisions> points;
  for (const CellSpec& cell : experiment.cells) points[point_of(cell, experiment.stand_ins)][cell.precision] = false;

  FileView view;
  std::set<std::int64_t> unshown;
  for (const StoredRun& run : runs) {
    if (experiment.chosen_on.contains(run.labels.dataset)) view.chosen_on_test.insert(run.result);
    if (answers_any(run, points[point_of(run.labels)])) continue;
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
  const auto missing = std::ranges::count(points | std::views::values | std::views::join | std::views::values, false);
  if (missing > 0 && !runs.empty())
    reporter.warn(fmt::format("{} has {} not yet run", file, counted(static_cast<std::size_t>(missing), "cell")));
  return view;
}

}  // namespace

Paper load_paper(const std::filesystem::path& path, bool with_stand_ins, const RunReader& reader, Reporter& reporter) {
  const Node document = load_document(path, {});
  if (document.find("grid") == nullptr && document.find("paired") == nullptr) return parse_paper(document, "");
  Paper paper = parse_paper(document, experiment_name(document, path, with_stand_ins));
  const Outcome<Experiment> experiment([&] { return make_experiment({path, document, false, with_stand_ins}); });
  if (const auto& error = experiment.error()) {
    // `--set` may have given what it lacks.
    reporter.warn("the file's grid cannot choose the runs, so all of its experiment's are taken: " + *error);
    return paper;
  }
  paper.plain_table.selection.file = view_of(experiment.value(), path.string(), reader, reporter);
  for (Presentation& item : paper.items) item.selection.file = paper.plain_table.selection.file;
  return paper;
}

}  // namespace lexgrid
