#include <algorithm>

#include <fmt/ranges.h>

#include "core/text.h"
#include "harness/cli/selection.h"
#include "results/analysis/explanation.h"

namespace lexgrid {
namespace {

/// By its number, or by its target if no other instance has it.
std::size_t find_instance(const Dataset& dataset, const std::string& name) {
  const std::size_t size = dataset.instances.size();
  if (const auto number = parse_number<std::size_t>(name); number >= 1U && number <= size)
    return number.value_or(1) - 1;
  std::vector<std::size_t> numbers;
  for (std::size_t i = 0; i < size; ++i) {
    if (caseless(dataset.instances[i].target) == caseless(name)) numbers.push_back(i + 1);
  }
  if (numbers.size() == 1) return numbers.front() - 1;
  if (numbers.empty()) throw UsageError("'{}' is neither a number from 1 to {} nor a target of this run", name, size);
  throw UsageError("'{}' is the target of instances {}; give one's number", name, fmt::join(numbers, ", "));
}

int explain(const Arguments& arguments, Reporter& reporter) {
  const StoredRuns stored(arguments, reporter);
  const RunReader& reader = stored.reader();
  const StoredRun run = stored.finished();
  const Dataset dataset = dataset_for_matching(reader, run, reporter);
  const std::size_t place = find_instance(dataset, arguments.operands[1]);
  fmt::print("{}instance {} of {}\n\n{}", describe_run(run), place + 1, dataset.instances.size(),
             explain_instance(reader, run, dataset, place));
  return 0;
}

}  // namespace

Command explain_command() {
  return {.name = "explain",
          .operands = "RUN INSTANCE",
          .least_operands = 2,
          .most_operands = 2,
          .summary = "Follow one instance, given by its number or its target, from prompts to predictions.",
          .example = "context=copy compulsory",
          .options = naming_options(),
          .run = explain,
          .file = FileOperand::if_named};
}

}  // namespace lexgrid
