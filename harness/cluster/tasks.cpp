#include "harness/cluster/tasks.h"

#include <algorithm>
#include <utility>

#include "harness/run/pass_runner.h"
#include "harness/run/training.h"

namespace lexgrid {
namespace {

/// A task takes consecutive places of one group, up to `most`.
void add_tasks(JobKind kind, std::span<const std::size_t> places, std::size_t most, const Plan& plan,
               const std::function<std::string(std::size_t)>& group_of, std::vector<Task>& tasks) {
  std::size_t number = 0;
  std::string group;
  for (const std::size_t place : places) {
    if (std::exchange(group, group_of(place)) != group || number == 0 || tasks.back().places.size() == most)
      tasks.push_back({kind, number++});
    tasks.back().places.push_back(place);
    tasks.back().keys.push_back(kind == JobKind::passes ? plan.passes[place].key : plan.cells[place].key);
  }
}

/// One cell for each file that has to be trained.
std::vector<std::size_t> cells_to_train_for(const Plan& plan, std::span<const std::size_t> cells) {
  const std::vector<const Input*> untrained = to_train(plan, cells);
  std::set<const Input*> left(untrained.begin(), untrained.end());
  std::vector<std::size_t> chosen;
  for (const std::size_t place : cells) {
    if (left.empty()) break;
    const std::size_t before = left.size();
    for (const Input* input : inputs_of(plan, plan.cells[place])) left.erase(input);
    if (left.size() < before) chosen.push_back(place);
  }
  return chosen;
}

}  // namespace

std::vector<Task> make_tasks(const Plan& plan, const Schedule& schedule, const SlurmSettings& settings,
                             const SweepState& state) {
  const std::vector<std::size_t> cells = schedule.pending_cells();
  std::vector<std::size_t> passes = passes_to_compute(plan, schedule);
  // One that is queued may keep too few candidates for these cells.
  std::erase_if(passes, [&](std::size_t place) {
    return state.is_queued(plan.passes[place].key) && plan.passes[place].candidates <= usual_depth;
  });
  std::vector<std::size_t> with_networks;
  std::vector<std::size_t> without;
  for (const std::size_t place : cells)
    (ranks_with_networks(plan, plan.cells[place]) ? with_networks : without).push_back(place);

  constexpr std::size_t any = std::numeric_limits<std::size_t>::max();
  const auto together = [](std::size_t /*place*/) { return std::string(); };
  const auto by_model = [&](std::size_t place) { return network_of(plan.passes[place]); };
  // Cells over the same lists ask their networks about the same words, which one task then computes once.
  const auto by_lists = [&](std::size_t place) { return plan.passes[plan.cells[place].passes.front()].key; };
  std::ranges::stable_sort(with_networks, {}, [&](std::size_t place) { return plan.cells[place].passes.front(); });

  std::vector<Task> tasks;
  add_tasks(JobKind::training, cells_to_train_for(plan, cells), any, plan, together, tasks);
  add_tasks(JobKind::passes, passes, settings.passes_per_task, plan, by_model, tasks);
  add_tasks(JobKind::networks, with_networks, any, plan, by_lists, tasks);
  add_tasks(JobKind::cells, without, settings.cells_per_task, plan, together, tasks);
  if (!tasks.empty() || state.lacks_merge()) tasks.push_back({JobKind::merge});
  return tasks;
}

void check_cluster_precisions(const Plan& plan, const SlurmSettings& settings) {
  const bool on_gpus = settings.device.starts_with("cuda");
  for (const Cell& cell : plan.cells) {
    const std::string& precision = cell.labels.precision;
    if (on_gpus && precision == "int8") throw Error("a GPU cannot compute in int8; it offers fp32, tf32, bf16, fp16");
    if (settings.device == "cpu" && (precision == "tf32" || precision == "fp16"))
      throw Error("a CPU cannot compute in {}; it offers fp32, bf16, int8, or add 'gpus: 1' under 'slurm:'", precision);
  }
}

}  // namespace lexgrid
