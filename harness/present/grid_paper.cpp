#include "harness/present/grid_paper.h"

#include "core/process.h"
#include "harness/config/document.h"
#include "harness/config/experiment.h"
#include "harness/present/file_view.h"
#include "harness/run/outcome.h"

namespace lexgrid {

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
  const std::string database = reader.path() == "lexgrid.db" ? "" : " --db " + for_shell(reader.path());
  const std::string command =
      fmt::format("lexgrid run {}{}{}", for_shell(path), with_stand_ins ? " --stand-ins" : "", database);
  paper.plain_table.selection.file =
      std::make_shared<const FileView>(view_of(experiment.value(), path.string(), command, reader, reporter));
  for (Presentation& item : paper.items) item.selection.file = paper.plain_table.selection.file;
  return paper;
}

}  // namespace lexgrid
