#include "harness/cluster/jobs.h"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/ranges.h>

#include "core/io/environment.h"
#include "core/io/files.h"
#include "core/io/process.h"
#include "core/text.h"
#include "models/hub/hub.h"

namespace lexgrid {

std::string_view job_script_text();

namespace {

namespace fs = std::filesystem;

std::string script_of(const Submitted& submitted, JobKind kind, const SlurmSettings& settings) {
  std::string variables = fmt::format("LEXGRID_CACHE={} HF_HUB_CACHE={}", for_shell(fs::absolute(cache_folder())),
                                      for_shell(fs::absolute(Hub::from_environment().cache)));
  if (const auto data = environment_variable("LEXGRID_DATA"))
    variables += " LEXGRID_DATA=" + for_shell(fs::absolute(expand_home(*data)));
  return fmt::format(fmt::runtime(job_script_text()), fmt::arg("setup", fmt::join(settings.setup, "\n")),
                     fmt::arg("variables", variables), fmt::arg("working_folder", for_shell(submitted.working_folder)),
                     fmt::arg("retries", settings.retries),
                     fmt::arg("program", for_shell(fs::read_symlink("/proc/self/exe"))),
                     fmt::arg("folder", for_shell(submitted.folder)), fmt::arg("kind", name_of(kind)),
                     fmt::arg("device", for_shell(runs_networks(kind) ? settings.device : "cpu")));
}

using Array = std::span<const Task>;

std::vector<Array> arrays_of(const Submitted& submitted) {
  std::vector<Array> arrays;
  for (const Task& task : submitted.tasks) {
    if (task.number == submitted.first_of(task)) arrays.emplace_back(&task, 0);
    arrays.back() = {arrays.back().data(), arrays.back().size() + 1};
  }
  return arrays;
}

const JobSettings& job_of(JobKind kind, const SlurmSettings& settings) {
  return runs_networks(kind) ? settings.networks : settings.cpu;
}

bool waits_for(JobKind kind, JobKind earlier, const SlurmSettings& settings) {
  // Slurm throttles one array, so the arrays of a throttled kind go one after another.
  if (kind == earlier) return job_of(kind, settings).throttle > 0;
  return kind == JobKind::merge || (runs_cells(kind) && earlier < JobKind::networks);
}

/// The kind and the id of each array that a later one may wait for.
using Queued = std::set<std::pair<JobKind, std::string>>;

std::vector<std::string> arguments_for(const Submitted& submitted, Array array, const SlurmSettings& settings,
                                       const Queued& queued) {
  const Task& first = array.front();
  const JobSettings& job = job_of(first.kind, settings);
  std::vector<std::string> arguments;
  arguments.reserve(job.options.size());
  for (const auto& [name, value] : job.options) arguments.push_back("--" + name + (value.empty() ? "" : '=' + value));

  // Slurm reads % in the whole path of a log, and nothing at all after a backslash.
  if (submitted.folder.native().find('\\') != std::string::npos)
    throw Error("Slurm cannot write logs under {}, which has a backslash; name another with --folder",
                submitted.folder.string());
  const std::string logs = boost::replace_all_copy(std::string(submitted.log_stem(first)), "%", "%%");
  arguments.insert(
      arguments.end(),
      {"--parsable", "--job-name=" + submitted.job_name(first),
       fmt::format("--array=0-{}{}", array.size() - 1, job.throttle > 0 ? fmt::format("%{}", job.throttle) : ""),
       "--output=" + logs + "%a.log", "--open-mode=append", "--requeue", "--signal=B:USR1@60"});
  std::vector<std::string> awaited;
  for (const auto& [kind, id] : queued) {
    if (waits_for(first.kind, kind, settings)) awaited.push_back(id);
  }
  // However those end, since the cells of one failed pass must not hold up the others.
  if (!awaited.empty()) arguments.push_back(fmt::format("--dependency=afterany:{}", fmt::join(awaited, ":")));
  arguments.insert(arguments.end(), {submitted.script(first.kind), std::to_string(first.number)});
  return arguments;
}

}  // namespace

std::string describe_jobs(const Submitted& submitted, const SlurmSettings& settings) {
  std::string scripts;
  std::string commands;
  Queued queued;
  for (const Array array : arrays_of(submitted)) {
    const JobKind kind = array.front().kind;
    if (array.front().number == 0)
      scripts += fmt::format("==> {} <==\n{}\n", submitted.script(kind).string(), script_of(submitted, kind, settings));
    commands += "sbatch";
    for (const std::string& argument : arguments_for(submitted, array, settings, queued))
      commands += ' ' + for_shell(argument);
    commands += '\n';
    queued.emplace(kind, fmt::format("JOB{}", queued.size() + 1));
  }
  return scripts + commands;
}

void queue_jobs(const Submitted& submitted, const SlurmSettings& settings, const SweepState& earlier,
                Reporter& reporter) {
  create_folder(submitted.folder / "logs");
  submitted.save();
  const bool lacks_merge = earlier.lacks_merge();
  Queued queued;
  for (const SweepState::Holder& holder : earlier.tasks()) {
    if (holder.queued != nullptr && (holder.task->kind < JobKind::networks || lacks_merge))
      queued.emplace(holder.task->kind, holder.queued->job);
  }
  std::vector<std::string> jobs;
  try {
    for (const Array array : arrays_of(submitted)) {
      const JobKind kind = array.front().kind;
      if (array.front().number == 0) write_atomically(submitted.script(kind), script_of(submitted, kind, settings));
      jobs.push_back(sbatch(arguments_for(submitted, array, settings, queued)));
      queued.emplace(kind, jobs.back());
      reporter.note(fmt::format("job {}: {}, {}", jobs.back(), name_of(kind), counted(array.size(), "task")));
    }
  } catch (const Error& error) {
    // The last first, or the end of one would start those that wait for it.
    std::ranges::reverse(jobs);
    scancel(jobs, submitted.clusters);
    fs::remove_all(submitted.folder);
    throw Error("{}\nNothing {} queued.", error.what(), jobs.empty() ? "was" : "of this submission is left");
  }
}

}  // namespace lexgrid
