#include "harness/run/unloader.h"

#include <algorithm>

#include "harness/plan/training_sets.h"
#include "strategies/features/scorers/loading.h"

namespace lexgrid {

Unloader::Unloader(const Plan& plan, const Schedule& schedule, Runtime& runtime)
    : tasks_(schedule.tasks), runtime_(runtime) {
  const auto use = [&](const std::string& digest, std::size_t moment) {
    last_uses_[digest] = std::max(last_uses_[digest], moment);
  };
  const auto use_in_ranking = [&](const Plan& owner, const Cell& cell, std::size_t moment) {
    for (const std::string& digest : weights_for_ranking(owner, cell)) use(digest, moment);
  };
  for (const auto& input : plan.inputs) use(input->digest, 0);
  for (const Schedule::Task& task : tasks_) {
    const Pass& pass = plan.passes[task.pass];
    for (const auto& [name, input] : pass.generator.resources) use(input->digest, preparing(task));
    for (const std::string& digest : pass.weights) use(digest, passing(task));
    for (const std::size_t place : task.cells) {
      use_in_ranking(plan, plan.cells[place], passing(task) + 1);
      for (const auto& ranker : plan.cells[place].rankers) {
        const auto trees = trees_of(*ranker);
        if (!trees) continue;
        const Plan& training = trees->training_plan->plan;
        for (const Cell& example : training.cells) use_in_ranking(training, example, passing(task) + 1);
      }
    }
  }
}

void Unloader::unload_until(std::size_t moment) const {
  for (const auto& [digest, last_use] : last_uses_) {
    if (last_use <= moment) unload(runtime_, digest);
  }
}

}  // namespace lexgrid
