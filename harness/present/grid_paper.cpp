#include "harness/present/grid_paper.h"

#include <algorithm>

#include "core/io/process.h"
#include "harness/config/document.h"
#include "harness/config/experiment.h"
#include "harness/present/file_view.h"

namespace lexgrid {
namespace {

/// Whether the grid, or an entry of `paired`, has one of these axes.
bool names_any_of(const Node& document, std::initializer_list<const char*> axes) {
  const auto has_axis = [&](const Node& grid) {
    return std::ranges::any_of(axes, [&](const char* axis) { return grid.find(axis) != nullptr; });
  };
  const Node* grid = document.find("grid");
  const Node* paired = document.find("paired");
  return (grid != nullptr && has_axis(*grid)) ||
         (paired != nullptr && (has_axis(*paired) || std::ranges::any_of(paired->children, has_axis)));
}

}  // namespace

Paper load_paper(const std::filesystem::path& path, bool with_stand_ins, const RunReader& reader, Reporter& reporter) {
  Node document = load_document(path, {});
  if (with_stand_ins) apply_stand_ins(document);
  if (document.find("grid") == nullptr && document.find("paired") == nullptr) return parse_paper(document, "");
  Paper paper = parse_paper(document, experiment_name(document, path, with_stand_ins));
  if (!names_any_of(document, {"dataset"}) || !names_any_of(document, {"model", "pool"})) {
    reporter.note(
        fmt::format("{} leaves its dataset or model to --set, so the record stands unchecked", path.string()));
    return paper;
  }
  const Experiment experiment = make_experiment({path, document, false, with_stand_ins});
  const std::string database = reader.path() == "lexgrid.db" ? "" : " --db " + for_shell(reader.path());
  const std::string command =
      fmt::format("lexgrid run {}{}{}", for_shell(path), with_stand_ins ? " --stand-ins" : "", database);
  paper.plain_table.selection.file =
      std::make_shared<const FileView>(view_of(experiment, path.string(), command, reader, reporter));
  for (Presentation& item : paper.items) item.selection.file = paper.plain_table.selection.file;
  return paper;
}

}  // namespace lexgrid
