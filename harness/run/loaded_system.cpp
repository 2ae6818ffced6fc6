#include "harness/run/loaded_system.h"

#include <algorithm>

#include "harness/run/components.h"

namespace lexgrid {
namespace {

/// So many instances fill a model's batches, and their answers still come soon.
constexpr std::size_t instances_at_once = 50;

}  // namespace

LoadedSystem::LoadedSystem(const Plan& plan, Runtime& runtime) : runner_(runtime) {
  const Cell& cell = plan.cells.front();
  if (cell.problem) throw Error("{}", *cell.problem);
  for (const std::size_t pass : cell.passes) passes_.push_back(&plan.passes[pass]);
  build_ahead(plan, cell, runtime);
  system_ = system_of(plan, cell, runtime);
}

void LoadedSystem::answer(std::span<const Instance> instances, const Visit& visit) {
  const bool has_lists = !std::ranges::all_of(passes_, &Pass::is_computed);
  if (has_lists && instances.data() != passes_.front()->dataset->data.instances.data())
    throw Error("a system with a file of lists cannot answer rows one by one; give it all of them at once");

  while (!instances.empty()) {
    const auto part = has_lists ? instances : instances.first(std::min(instances_at_once, instances.size()));
    std::vector<Generation> generations(passes_.size());
    std::vector<const Generation*> of_each(passes_.size());
    for (std::size_t i = 0; i < passes_.size(); ++i) {
      generations[i] = runner_.run_on(*passes_[i], part);
      of_each[i] = &generations[i];
    }
    for (std::size_t row = 0; row < part.size(); ++row)
      visit(part[row], system_.rank(part[row], system_.filter(part[row], of_each, row).lists).words);
    instances = instances.subspan(part.size());
  }
}

}  // namespace lexgrid
