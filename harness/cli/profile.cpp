#include "harness/cli/profile.h"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

#include "results/tables/sheet.h"

namespace lexgrid {
namespace {

/// The most that the process has held since the last call.
double take_peak_megabytes() {
  double kibibytes = 0;
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmHWM:";) {
  }
  status >> kibibytes;
  std::ofstream("/proc/self/clear_refs") << "5";
  return kibibytes * 1024 / 1e6;
}

}  // namespace

Profile::Thread& Profile::settle() {
  Thread& thread = threads_[std::this_thread::get_id()];
  const double now = whole_.seconds();
  if (!thread.stages.empty()) {
    Cost& cost = costs_[thread.stages.back()];
    cost.seconds += now - thread.since;
    cost.peak_megabytes = std::max(cost.peak_megabytes, take_peak_megabytes());
  }
  thread.since = now;
  return thread;
}

void Profile::enter(std::string_view stage) {
  settle().stages.emplace_back(stage);
}

void Profile::leave() {
  settle().stages.pop_back();
}

std::string Profile::table() {
  settle();
  std::vector<std::pair<std::string, Cost>> stages(costs_.begin(), costs_.end());
  std::ranges::stable_sort(stages, {}, [](const auto& stage) { return -stage.second.seconds; });
  Cost total{whole_.seconds()};
  for (const auto& [name, cost] : stages) total.peak_megabytes = std::max(total.peak_megabytes, cost.peak_megabytes);
  stages.emplace_back("the whole command", total);
  std::vector<TextRow> rows{{"seconds", "share", "peak MB", "stage"}};
  for (const auto& [name, cost] : stages) {
    rows.push_back({fmt::format("{:7.2f}", cost.seconds), fmt::format("{:4.0f}%", 100 * cost.seconds / total.seconds),
                    fmt::format("{:7.0f}", cost.peak_megabytes), name});
  }
  return format_listing(rows);
}

}  // namespace lexgrid
