#include "harness/cli/compute_options.h"

#include "core/io/environment.h"
#include "core/text.h"
#include "models/backend_loader.h"

namespace lexgrid {
namespace {

constexpr std::size_t gpu_batch_tokens = 16384;

/// Slurm may give a job some CPUs without binding it to them.
int threads_from_scheduler() {
  const auto given = environment_variable("SLURM_CPUS_PER_TASK");
  return parse_number<int>(given.value_or(environment_variable("SLURM_CPUS_ON_NODE").value_or(""))).value_or(0);
}

}  // namespace

std::vector<Option> with_compute_options(std::vector<Option> own) {
  const ComputeOptions usual;
  own.insert(
      own.end(),
      {{"device", "D", "Where models run: cpu, cuda or cuda:N, or several of them split by commas.", usual.device},
       {"threads", "N", "CPU threads for the model. Default: one for each core that the job has"},
       {"batch-tokens", "N",
        fmt::format("The most tokens in one batch. It halves when memory runs out. Default: {}, and {} on a GPU",
                    usual.batch_tokens, gpu_batch_tokens)},
       {"profile", "", "At the end, show time and memory by stage."}});
  return own;
}

std::vector<ComputeOptions> chosen_devices(const Arguments& arguments) {
  std::vector<ComputeOptions> devices;
  for (const std::string_view name : split(arguments.text("device"), ',')) {
    ComputeOptions& device = devices.emplace_back(ComputeOptions{lowercase(trim(name))});
    device.threads =
        arguments.has("threads") ? static_cast<int>(arguments.count("threads", 1024)) : threads_from_scheduler();
    if (device.device.starts_with("cuda")) device.batch_tokens = gpu_batch_tokens;
    if (arguments.has("batch-tokens")) device.batch_tokens = arguments.count("batch-tokens");
    if (device.device != "cpu") load_backend().check({device.device});
  }
  return devices;
}

Runtime make_runtime(const Arguments& arguments, Reporter& reporter) {
  return {chosen_devices(arguments).front(), cache_folder(), reporter};
}

}  // namespace lexgrid
