#include <algorithm>

#include "core/io/files.h"
#include "core/text.h"
#include "harness/cli/selection.h"
#include "results/analysis/blind_sample.h"

namespace lexgrid {
namespace {

int sample(const Arguments& arguments, Reporter& reporter) {
  const auto seed = parse_number<std::uint64_t>(arguments.text("seed"));
  if (!seed) throw UsageError("--seed must be a whole number from 0, not '{}'", arguments.text("seed"));
  const SampleSpec spec{arguments.count("size"), *seed, arguments.count("words", 100), arguments.has("gold")};
  const std::filesystem::path sheet = arguments.text("output");
  const std::filesystem::path key = std::filesystem::path(sheet).replace_extension(".key.csv");
  for (const auto& path : {sheet, key}) {
    if (std::filesystem::exists(path))
      throw Error("{} exists, and may belong to someone's judgements; name another --output", path.string());
  }

  const StoredRuns stored(arguments, reporter);
  const RunReader& reader = stored.reader();
  const std::vector<StoredRun> runs = stored.chosen(arguments.operands);
  std::ranges::for_each(runs, require_finished);
  const BlindSample drawn = draw_sample(reader, pointers_to(runs), spec);
  write_atomically(key, drawn.key);
  write_atomically(sheet, drawn.sheet);
  reporter.note(fmt::format("wrote {} of {} to {}. Keep {} from the judges: it says which run is which",
                            std::min(spec.size, runs.front().instances), counted(runs.front().instances, "instance"),
                            sheet.string(), key.string()));
  return 0;
}

}  // namespace

Command sample_command() {
  return {.name = "sample",
          .operands = "RUN...",
          .least_operands = 1,
          .most_operands = any_number,
          .summary = "Write a blinded sample of instances as CSV, for people to judge.",
          .example = "context=copy context=none",
          .options = naming_options(
              {{"output", "FILE", "The sheet for the judges. A file that says which run is which goes beside it.",
                "sample.csv"},
               {"size", "N", "How many instances to draw.", "100"},
               {"seed", "N", "The seed that draws the instances and shuffles the runs.", "0"},
               {"words", "N", "How many of each run's words to show.", "3"},
               {"gold", "", "Show the gold too."}}),
          .run = sample,
          .file = FileOperand::if_named};
}

}  // namespace lexgrid
