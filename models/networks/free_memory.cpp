#include "models/networks/free_memory.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <sstream>
#include <string>

#include "models/networks/cuda_driver.h"

namespace lexgrid {
namespace {

constexpr std::uint64_t no_memory_limit = std::numeric_limits<std::uint64_t>::max();

/// Reads a line such as "VmSize: 12 kB" or "Max address space 12288" of one of the kernel's files.
std::uint64_t bytes_named(const char* file, const std::string& name, std::uint64_t fallback) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    std::uint64_t size = 0;
    if (line.starts_with(name) && std::istringstream(line.substr(name.size())) >> size)
      return line.ends_with("kB") ? size * 1024 : size;
  }
  return fallback;
}

/// The least limit of the process's control group and of those above it, which is how Slurm and containers set theirs.
std::uint64_t control_group_limit() {
  std::uint64_t least = no_memory_limit;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool is_unified = line.starts_with("0::");
    if (!is_unified && line.find(":memory:") == std::string::npos) continue;
    std::filesystem::path folder = is_unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
    for (const auto& part : std::filesystem::path(line.substr(line.find(':', line.find(':') + 1) + 1))) {
      folder /= part.relative_path();
      std::uint64_t limit = 0;
      if (std::ifstream(folder / (is_unified ? "memory.max" : "memory.limit_in_bytes")) >> limit)
        least = std::min(least, limit);
    }
  }
  return least;
}

}  // namespace

std::uint64_t free_memory_of(c10::Device device) {
  if (device.is_cuda()) return gpu_memory(device.index());
  const auto left_of = [](std::uint64_t limit, const char* use) {
    return limit - std::min(limit, bytes_named("/proc/self/status", use, 0));
  };
  const std::uint64_t address_space = bytes_named("/proc/self/limits", "Max address space", no_memory_limit);
  return std::min({bytes_named("/proc/meminfo", "MemAvailable:", no_memory_limit),
                   left_of(control_group_limit(), "RssAnon:"), left_of(address_space, "VmSize:")});
}

}  // namespace lexgrid
