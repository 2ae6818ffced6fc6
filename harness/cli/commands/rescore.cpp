#include "core/text.h"
#include "harness/cli/paper_files.h"
#include "results/store/bundle.h"

namespace lexgrid {
namespace {

int rescore_bundle(const Arguments& arguments, Reporter& reporter) {
  const std::string& file = arguments.operands.front();
  const Database database(file, Database::Mode::existing);
  const RunReader reader(database);
  const auto [runs, scores, unchecked] = rescore(reader);
  if (unchecked > 0)
    reporter.warn(fmt::format("the scores of {} are not checked, since the bundle withholds their gated gold",
                              counted(unchecked, "run")));
  if (runs > 0 || unchecked == 0)
    reporter.note(
        fmt::format("scored {} anew: all of {} agree", counted(runs, "run"), counted(scores, "stored score")));
  return make_paper(stored_paper(reader.bundled_definitions().value_or("{}"), file), reader, arguments, reporter);
}

}  // namespace

Command rescore_command() {
  return {.name = "rescore",
          .operands = "BUNDLE",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Check a bundle's scores against its predictions and gold, then make its tables and plots.",
          .example = "bundle.db",
          .options = paper_options(),
          .run = rescore_bundle};
}

}  // namespace lexgrid
