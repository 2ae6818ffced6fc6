#include "core/text.h"
#include "harness/cli/selection.h"
#include "results/store/run_editor.h"

namespace lexgrid {
namespace {

int tag(const Arguments& arguments, Reporter& reporter) {
  StoredRuns stored(arguments, reporter);
  const std::string& name = arguments.operands.front();
  const auto runs = stored.chosen(std::span(arguments.operands).subspan(1));
  const bool remove = arguments.has("remove");
  tag_runs(stored.database(), pointers_to(runs), name, remove);
  fmt::print("{} {} the tag {}\n", counted(runs.size(), "run"), remove ? "without" : "with", name);
  return 0;
}

}  // namespace

Command tag_command() {
  return {.name = "tag",
          .operands = "TAG [RUN...]",
          .least_operands = 1,
          .most_operands = any_number,
          .summary =
              fmt::format("Tag runs, for --where tag=TAG. The tag {} marks them in every table.", chosen_on_test_tag),
          .example = "final context=copy",
          .options = presentation_options(Presentation::listing, {{"remove", "", "Take the tag away."}}),
          .run = tag,
          .file = FileOperand::if_named};
}

}  // namespace lexgrid
