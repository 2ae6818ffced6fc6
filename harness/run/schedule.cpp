#include "harness/run/schedule.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_map>

namespace lexgrid {
namespace {

std::vector<Schedule::Task> tasks_by_model(const Plan& plan, const std::vector<std::size_t>& cells) {
  std::set<std::size_t> needed;
  for (const std::size_t cell : cells) needed.insert(plan.cells[cell].passes.begin(), plan.cells[cell].passes.end());

  std::vector<Schedule::Task> tasks;
  std::map<std::string, std::size_t> first_passes;
  for (const std::size_t pass : needed) {
    first_passes.emplace(network_of(plan.passes[pass]), pass);
    tasks.push_back({pass, {}, {}});
  }
  std::ranges::stable_sort(
      tasks, {}, [&](const Schedule::Task& task) { return first_passes.at(network_of(plan.passes[task.pass])); });
  return tasks;
}

}  // namespace

std::vector<std::size_t> Schedule::pending_cells() const {
  std::vector<std::size_t> cells;
  for (const Task& task : tasks) cells.insert(cells.end(), task.cells.begin(), task.cells.end());
  return cells;
}

Schedule make_schedule(const Plan& plan, const std::set<std::string>& finished_keys) {
  std::vector<std::size_t> all(plan.cells.size());
  std::iota(all.begin(), all.end(), 0);
  return make_schedule(plan, all, finished_keys);
}

Schedule make_schedule(const Plan& plan, std::span<const std::size_t> cells,
                       const std::set<std::string>& finished_keys) {
  Schedule schedule;
  std::vector<std::size_t> pending;
  for (const std::size_t place : cells) {
    const Cell& cell = plan.cells[place];
    if (finished_keys.contains(cell.key)) {
      schedule.finished_cells.push_back(place);
    } else {
      (cell.problem ? schedule.blocked_cells : pending).push_back(place);
    }
  }
  schedule.tasks = tasks_by_model(plan, pending);

  std::map<std::size_t, std::size_t> task_of_pass;
  for (std::size_t task = 0; task < schedule.tasks.size(); ++task) task_of_pass[schedule.tasks[task].pass] = task;
  std::map<std::size_t, std::size_t> last_use_of_pass;
  for (const std::size_t cell : pending) {
    std::size_t ready = 0;
    for (const std::size_t pass : plan.cells[cell].passes) ready = std::max(ready, task_of_pass[pass]);
    schedule.tasks[ready].cells.push_back(cell);
    for (const std::size_t pass : plan.cells[cell].passes)
      last_use_of_pass[pass] = std::max(last_use_of_pass[pass], ready);
  }
  // Cells that differ only after their filters share the filtered lists, if they follow one another.
  std::vector<std::size_t> group_of(plan.cells.size());
  for (Schedule::Task& task : schedule.tasks) {
    std::unordered_map<std::string, std::size_t> groups;
    for (const std::size_t cell : task.cells)
      group_of[cell] = groups.try_emplace(filtering_of(plan, plan.cells[cell]).fields(), groups.size()).first->second;
    if (groups.size() > 1) std::ranges::stable_sort(task.cells, {}, [&](std::size_t cell) { return group_of[cell]; });
  }
  for (const auto& [pass, task] : last_use_of_pass) schedule.tasks[task].last_uses.push_back(pass);
  return schedule;
}

}  // namespace lexgrid
