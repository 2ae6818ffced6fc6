#include "harness/run/loaded_system.h"

#include <algorithm>

#include "harness/run/components.h"
#include "strategies/features/scorers/loading.h"

namespace lexgrid {

LoadedSystem::LoadedSystem(const Plan& plan, Runtime& runtime)
    : ranking_weights_(weights_for_ranking(plan, plan.cells.front())), runtime_(runtime), runner_(runtime) {
  const Cell& cell = plan.cells.front();
  if (cell.problem) throw Error("{}", *cell.problem);
  for (const std::size_t pass : cell.passes) passes_.push_back(&plan.passes[pass]);
  build_ahead(plan, cell, runtime);
  system_ = system_of(plan, cell, runtime);
}

void LoadedSystem::answer(std::span<const Instance> instances, Models models, const Visit& visit) {
  const bool has_lists = !std::ranges::all_of(passes_, &Pass::is_computed);
  if (has_lists && instances.data() != passes_.front()->dataset->data.instances.data())
    throw Error("a system with a file of lists cannot answer rows one by one; give it all of them at once");

  FunctionCalls::of(runtime_).forget_uncached();
  std::vector<Generation> generations(passes_.size());
  std::vector<const Generation*> of_each(passes_.size());
  for (std::size_t i = 0; i < passes_.size(); ++i) {
    generations[i] = runner_.run_on(*passes_[i], instances);
    of_each[i] = &generations[i];
  }
  if (models == Models::free_early) unload_generators();
  const auto words_for = [&](std::size_t row) {
    return system_.rank(instances[row], system_.filter(instances[row], of_each, row).lists).words;
  };
  for (std::size_t row = 0; row < instances.size(); ++row) {
    system_.batches.ask_ahead(row, instances.size(), words_for);
    visit(instances[row], words_for(row));
  }
}

void LoadedSystem::unload_generators() const {
  for (const Pass* pass : passes_) {
    for (const std::string& digest : pass->weights) {
      if (!ranking_weights_.contains(digest)) unload(runtime_, digest);
    }
  }
}

}  // namespace lexgrid
