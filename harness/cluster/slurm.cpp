#include "harness/cluster/slurm.h"

#include <limits>

#include "core/error.h"
#include "core/io/process.h"
#include "core/text.h"

namespace lexgrid {
namespace {

std::string ask(const std::string& program, std::vector<std::string> arguments, const std::string& clusters = "") {
  if (!clusters.empty()) arguments.insert(arguments.begin(), "--clusters=" + clusters);
  // A user's SQUEUE_PARTITION and the like would hide jobs, as their flags do.
  const auto exit = run_program(program, arguments, {},
                                program == "squeue"    ? "SQUEUE_"
                                : program == "scancel" ? "SCANCEL_"
                                                       : "");
  if (!exit) throw Error("{} is not on the PATH; with another scheduler, use 'lexgrid run --shard I/N'", program);
  if (exit->status != 0)
    throw Error("{} failed: {}", program, trim(exit->errors.empty() ? exit->output : exit->errors));
  return exit->output;
}

}  // namespace

bool has_slurm() {
  return run_program("sbatch", {"--version"}).has_value();
}

std::size_t max_array_size(const std::string& clusters) {
  const std::string configuration = ask("scontrol", {"show", "config"}, std::string(split(clusters, ',').front()));
  std::size_t size = 1001;
  std::size_t tasks = std::numeric_limits<std::size_t>::max();
  for (const std::string_view line : split(configuration, '\n')) {
    const auto words = split_at_spaces(line);
    if (words.size() != 3) continue;
    if (words[0] == "MaxArraySize") size = parse_number<std::size_t>(words[2]).value_or(size);
    if (words[0] != "SchedulerParameters") continue;
    for (const std::string_view setting : split(words[2], ',')) {
      if (const auto sides = split(setting, '='); lowercase(sides.front()) == "max_array_tasks")
        tasks = parse_number<std::size_t>(sides.back()).value_or(tasks);
    }
  }
  size = std::min(size, tasks);
  if (size == 0) throw Error("this cluster allows no job arrays; use 'lexgrid run --shard I/N' in jobs of your own");
  return size;
}

std::string sbatch(const std::vector<std::string>& arguments) {
  // A site's plugin may print lines of its own first, and ";cluster" may follow.
  const std::string output = ask("sbatch", arguments);
  const std::string_view job = split(split(trim(output), '\n').back(), ';').front();
  if (!parse_number<std::size_t>(job)) throw Error("sbatch gave no job id, but '{}'", trim(output));
  return std::string(job);
}

void scancel(const std::vector<std::string>& jobs, const std::string& clusters) {
  if (!jobs.empty()) ask("scancel", jobs, clusters);
}

Queue squeue(const std::string& clusters) {
  const std::string listing =
      ask("squeue",
          {"--me", "--all", "--array", "--noheader", "--format=%j|%K|%F|%T|%r",
           "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED,STOPPED,COMPLETING,REQUEUED,REQUEUE_HOLD"},
          clusters);
  Queue queue;
  for (const std::string_view line : split(listing, '\n')) {
    const auto cells = split(line, '|');
    const auto index = cells.size() == 5 ? parse_number<std::size_t>(cells[1]) : std::nullopt;
    if (index)
      queue[{std::string(cells[0]), *index}] = {std::string(cells[2]), cells[3] == "PENDING", std::string(cells[4])};
  }
  return queue;
}

}  // namespace lexgrid
