#include "harness/run/schedule.h"

#include <algorithm>
#include <map>

namespace lexgrid {
namespace {

std::vector<Schedule::Task> tasks_by_model(const Plan& plan, const std::vector<std::size_t>& cells) {
  std::set<std::size_t> needed;
  for (const std::size_t cell : cells) needed.insert(plan.cells[cell].passes.begin(), plan.cells[cell].passes.end());

  std::vector<Schedule::Task> tasks;
  std::map<std::string, std::size_t> first_passes;
  for (const std::size_t pass : needed) {
    first_passes.emplace(plan.passes[pass].model->digest, pass);
    tasks.push_back({pass, {}, {}});
  }
  std::ranges::stable_sort(
      tasks, {}, [&](const Schedule::Task& task) { return first_passes.at(plan.passes[task.pass].model->digest); });
  return tasks;
}

}  // namespace

Schedule make_schedule(const Plan& plan, const std::set<std::string>& finished_keys) {
  Schedule schedule;
  std::vector<std::size_t> pending;
  for (std::size_t place = 0; place < plan.cells.size(); ++place) {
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
  for (const auto& [pass, task] : last_use_of_pass) schedule.tasks[task].last_uses.push_back(pass);
  return schedule;
}

}  // namespace lexgrid
