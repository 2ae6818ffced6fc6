#include "harness/config/slurm_settings.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include <fmt/ranges.h>

#include "core/text.h"
#include "harness/config/keys.h"

namespace lexgrid {
namespace {

/// Each key that both kinds of job take, with its option.
constexpr std::array<std::pair<const char*, const char*>, 5> named_options{{{"partition", "partition"},
                                                                            {"account", "account"},
                                                                            {"cpus", "cpus-per-task"},
                                                                            {"memory", "mem"},
                                                                            {"time", "time"}}};

constexpr std::array own_options{"array",     "chdir",    "dependency", "error",  "job-name",  "no-requeue", "output",
                                 "open-mode", "parsable", "requeue",    "signal", "test-only", "wait",       "wrap"};

std::size_t whole_number(const Node& entry, std::size_t least) {
  constexpr std::size_t most = 1'000'000;
  const auto number = parse_number<std::size_t>(entry.scalar(entry.key));
  if (!number || *number < least || *number > most)
    throw Error(entry.location, "{} must be a whole number from {} to {}, not '{}'", entry.key, least, most,
                entry.text);
  return *number;
}

/// Slurm reads "M", "M:S", "H:M:S", "D-H", "D-H:M" and "D-H:M:S".
std::optional<std::size_t> seconds_in(std::string_view time) {
  const auto by_days = split(time, '-');
  const auto parts = split(by_days.back(), ':');
  const auto days = by_days.size() == 2 ? parse_number<std::uint32_t>(by_days.front()) : 0;
  if (!days || by_days.size() > 2 || parts.size() > 3) return std::nullopt;
  std::size_t seconds = std::size_t{*days} * 86'400;
  std::size_t unit = by_days.size() == 2 || parts.size() == 3 ? 3600 : 60;
  for (const std::string_view part : parts) {
    const auto number = parse_number<std::uint32_t>(part);
    if (!number) return std::nullopt;
    seconds += *number * std::exchange(unit, unit / 60);
  }
  return seconds;
}

/// A task is warned a minute before its limit, and Slurm may send that signal up to a minute early.
void check_time(const Node& entry) {
  const std::string time = lowercase(entry.scalar("time"));
  const auto seconds = time == "unlimited" || time == "infinite" ? 0 : seconds_in(time);
  if (!seconds) throw Error(entry.location, "time is minutes, or as in 01:30:00 or 2-12:00:00, not '{}'", entry.text);
  if (*seconds > 0 && *seconds < 120) {
    throw Error(entry.location,
                "the time {} is {} s, and a task would get its warning signal as it starts; allow two minutes at "
                "least, as in 00:30:00 for half an hour",
                entry.text, *seconds);
  }
}

void read_options(const Node& mapping, JobSettings& job) {
  for (const Node& entry : mapping.entries("slurm's options")) {
    const std::string name = entry.key.substr(std::min(entry.key.find_first_not_of('-'), entry.key.size()));
    if (name.size() < 2 || name.find_first_not_of("abcdefghijklmnopqrstuvwxyz-") != std::string::npos)
      throw Error(entry.location, "write an option by its long name, as in 'qos: high', not '{}'", entry.key);
    if (std::ranges::count(own_options, name) > 0) throw Error(entry.location, "lexgrid sets --{} itself", name);
    if (name == "time") check_time(entry);
    const std::string value = entry.kind == Node::Kind::empty ? "true" : entry.scalar(entry.key);
    if (lowercase(value) == "false") {
      job.options.erase(name);
    } else {
      job.options[name] = lowercase(value) == "true" ? "" : value;
    }
  }
}

void read_job(const Node& block, JobSettings& job) {
  for (const auto& [key, option] : named_options) {
    if (const Node* given = block.find(key)) job.options[option] = given->scalar(key);
  }
  if (const Node* time = block.find("time")) check_time(*time);
  if (const Node* throttle = block.find("throttle")) job.throttle = whole_number(*throttle, 0);
  if (const Node* options = block.find("options")) read_options(*options, job);
}

/// `2`, or with a type `a100:2`.
void read_gpus(const Node& entry, SlurmSettings& settings) {
  const auto count = parse_number<std::size_t>(split(entry.scalar("gpus"), ':').back());
  if (!count || *count > 64) throw Error(entry.location, "gpus is a number, or a type and a number as in a100:1");
  if (*count == 0) return;
  std::string& resources = settings.networks.options["gres"];
  if (resources.find("gpu") == std::string::npos) resources += (resources.empty() ? "gpu:" : ",gpu:") + entry.text;
  settings.device = fmt::format("cuda:{}", fmt::join(std::views::iota(std::size_t{0}, *count), ",cuda:"));
}

}  // namespace

SlurmSettings parse_slurm(const Node& block) {
  std::vector<std::string> keys = slurm_keys().names;
  std::ranges::copy(job_keys().names, std::back_inserter(keys));
  block.entries("slurm", keys);

  SlurmSettings settings;
  read_job(block, settings.networks);
  settings.cpu = settings.networks;
  std::erase_if(settings.cpu.options, [](const auto& option) {
    return (option.first == "gres" ? option.second : option.first).find("gpu") != std::string::npos;
  });
  for (const Node& entry : block.children) {
    if (entry.key == "gpus") read_gpus(entry, settings);
    if (entry.key == "retries") settings.retries = whole_number(entry, 0);
    if (entry.key == "passes_per_task") settings.passes_per_task = whole_number(entry, 1);
    if (entry.key == "cells_per_task") settings.cells_per_task = whole_number(entry, 1);
  }
  if (const Node* device = block.find("device")) settings.device = device->scalar("device");
  if (const Node* cpu = block.find("cpu")) {
    cpu->entries("slurm's cpu", job_keys().names);
    read_job(*cpu, settings.cpu);
  }
  if (const Node* setup = block.find("setup")) {
    for (const Node& line : setup->alternatives("setup")) settings.setup.push_back(line.scalar("a line of setup"));
  }
  return settings;
}

}  // namespace lexgrid
