#include <algorithm>

#include <fmt/ranges.h>

#include "core/suggest.h"
#include "core/text.h"
#include "harness/cli/output.h"
#include "harness/cli/selection.h"
#include "harness/present/present.h"

namespace lexgrid {
namespace {

/// The file's plot of that name, else a plot of that kind. Without a name it is the file's first.
Presentation plot_named(const Paper& paper, const Arguments& arguments) {
  std::vector<Presentation> defined = paper.items;
  std::erase_if(defined, [](const Presentation& item) { return item.kind != Presentation::plot; });
  if (arguments.operands.empty()) {
    if (defined.empty()) throw UsageError("name a kind of plot: {}", fmt::join(names_of(plot_kinds), ", "));
    return defined.front();
  }
  const std::string& name = arguments.operands.front();
  if (const auto found = std::ranges::find(defined, name, &Presentation::name); found != defined.end()) return *found;
  std::vector<std::string> known = names_of(plot_kinds);
  if (std::ranges::count(known, lowercase(name)) == 0) {
    std::ranges::move(names_of(defined), std::back_inserter(known));
    throw Error("{}", unknown_name("plot", name, known));
  }
  Presentation plain = paper.plain(Presentation::plot);
  plain.plot_kind = &plot_kind(name);
  return plain;
}

int plot(const Arguments& arguments, Reporter& reporter) {
  if (arguments.has("output")) picture_format(arguments.text("output"));
  const StoredRuns stored(arguments, reporter);
  const Presentation presentation = with_arguments(plot_named(stored.paper(), arguments), arguments);
  const std::string_view name = presentation.name.empty() ? presentation.plot_kind->name : presentation.name;
  const std::string path = arguments.has("output") ? arguments.text("output") : fmt::format("{}.svg", name);
  const Canvas figure = make_figure(presentation, stored.reader(), reporter);
  fmt::print("{}\n", on_one_line(write_figure(path, figure, presentation, arguments, reporter)));
  return 0;
}

}  // namespace

Command plot_command() {
  return {
      .name = "plot",
      .operands = "[KIND|NAME]",
      .most_operands = 1,
      .summary =
          fmt::format("Draw a plot and print its caption. It is one that the file defines, or one of these kinds: {}.",
                      fmt::join(names_of(plot_kinds), ", ")),
      .example = "mine.yaml bounds --output bounds.pdf",
      .options = presentation_options(
          Presentation::plot,
          {{"output", "FILE", "The picture's file, which ends in .svg, .pdf or .png. Default: KIND.svg or NAME.svg"},
           force_option()}),
      .run = plot,
      .file = FileOperand::if_named};
}

}  // namespace lexgrid
