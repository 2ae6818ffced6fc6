#include "models/networks/threads.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <fstream>
#include <memory>
#include <vector>

#include <ATen/Parallel.h>

#include "models/networks/kernels/kernels.h"

namespace lexgrid {
namespace {

/// libtorch heeds the CPUs that a scheduler has bound the job to, but not a container's quota.
int threads_within_quota() {
  double allowed = 0;
  double period = 0;
  const int threads = at::get_num_threads();
  if (!(std::ifstream("/sys/fs/cgroup/cpu.max") >> allowed >> period) || period <= 0) return threads;
  return std::clamp(static_cast<int>(std::ceil(allowed / period)), 1, threads);
}

}  // namespace

void in_parallel(std::int64_t count, const std::function<void(std::int64_t)>& work) {
  std::atomic<std::int64_t> next = 0;
  at::parallel_for(0, std::min<std::int64_t>(count, at::get_num_threads()), 1, [&](auto /*first*/, auto /*end*/) {
    for (std::int64_t number = next++; number < count; number = next++) work(number);
  });
}

void for_each_row(std::int64_t count, const std::function<void(std::int64_t)>& work) {
  constexpr std::int64_t rows_at_once = 32;
  in_parallel((count + rows_at_once - 1) / rows_at_once, [&](std::int64_t part) {
    for (std::int64_t row = part * rows_at_once; row < std::min(count, (part + 1) * rows_at_once); ++row) work(row);
  });
}

int use_threads(int threads) {
  static std::atomic<int> chosen = threads_within_quota();
  if (threads > 0) chosen = threads;
  if (at::get_num_threads() != chosen) at::set_num_threads(chosen);
  return chosen;
}

void* thread_scratch(std::int64_t bytes) {
  struct alignas(64) Line {};
  thread_local std::vector<Line> lines;
  lines.resize(std::max(lines.size(), static_cast<std::size_t>(bytes) / sizeof(Line) + 1));
  return lines.data();
}

}  // namespace lexgrid
