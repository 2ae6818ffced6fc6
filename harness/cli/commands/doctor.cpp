#include <random>

#include <fmt/ranges.h>

#include "core/io/environment.h"
#include "core/io/files.h"
#include "core/io/http.h"
#include "core/io/process.h"
#include "core/text.h"
#include "harness/cli/command.h"
#include "harness/cli/output.h"
#include "harness/cluster/slurm.h"
#include "harness/run/outcome.h"
#include "models/backend_loader.h"
#include "models/hub/hub.h"
#include "results/plots/gnuplot.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;

std::string check_devices() {
  const Backend& backend = load_backend();
  std::string found = fmt::format("{}, {} threads", backend.version(), backend.use_threads(0));
  for (const std::string& device : backend.devices())
    found += fmt::format("; {} in {}", device, fmt::join(backend.precisions(device), ", "));
  return found;
}

std::string check_folder(const fs::path& folder) {
  const fs::path probe = folder / fmt::format("probe-{:08x}", std::random_device{}());
  write_atomically(probe, "");
  fs::remove(probe);
  return fmt::format("{}, {:.0f} GB free", folder.string(), static_cast<double>(fs::space(folder).available) / 1e9);
}

std::string check_data() {
  const auto folder = environment_variable("LEXGRID_DATA");
  if (folder && !fs::is_directory(expand_home(*folder)))
    throw Error("LEXGRID_DATA names {}, which is no folder", *folder);
  return folder.value_or("downloaded into the cache when first needed");
}

std::string check_hub() {
  const Hub hub = Hub::from_environment();
  if (hub.offline) return "not asked, since HF_HUB_OFFLINE is set";
  const HttpResponse response =
      http_head({.url = hub.endpoint + "/google-bert/bert-base-uncased/resolve/main/config.json",
                 .bearer_token = hub.token,
                 .timeout = std::chrono::seconds(10),
                 .retries = 0,
                 .credentials = hub.credentials});
  if (response.status >= 400) {
    const bool blames_token = response.status == 401 && !hub.token.empty();
    throw Error("{} answers HTTP {} for a public model{}. {}", hub.endpoint, response.status,
                blames_token ? ", so your token is no longer valid" : "", response.header("x-error-message"));
  }
  return hub.endpoint + (hub.token.empty() ? ", without a token" : ", with a token");
}

std::string check_slurm() {
  return has_slurm() ? fmt::format("arrays of up to {} tasks", max_array_size(""))
                     : "not installed, which only 'submit' needs";
}

std::string check_gnuplot() {
  const auto version = output_of(gnuplot_program(), {"--version"});
  if (!version) throw Error("{} is missing or has failed, so plots cannot be drawn", gnuplot_program());
  return std::string(trim(*version));
}

int doctor(const Arguments& arguments, Reporter& /*reporter*/) {
  const std::vector<std::pair<std::string, std::function<std::string()>>> checks{
      {"devices", check_devices},
      {"stage cache", [] { return check_folder(cache_folder()); }},
      {"model cache", [] { return check_folder(Hub::from_environment().cache); }},
      {"data", check_data},
      {"hub", check_hub},
      {"Slurm", check_slurm},
      {"plots", check_gnuplot}};
  std::vector<TextRow> rows{{"check", "state", "found"}};
  int status = 0;
  for (const auto& [name, check] : checks) {
    const Outcome<std::string> outcome(check);
    const auto& error = outcome.error();
    rows.push_back({name, error ? "FAILED" : "ok", error ? *error : outcome.value()});
    if (error) status = 1;
  }
  print_listing(rows, arguments);
  return status;
}

}  // namespace

Command doctor_command() {
  return {.name = "doctor",
          .summary = "Check the devices, the caches, the hub, Slurm and gnuplot.",
          .example = "--json",
          .options = {json_option()},
          .run = doctor};
}

}  // namespace lexgrid
