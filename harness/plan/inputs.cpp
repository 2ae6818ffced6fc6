#include "harness/plan/inputs.h"

#include <boost/algorithm/string/replace.hpp>

#include "core/digest.h"
#include "core/environment.h"
#include "datasets/catalogue.h"
#include "harness/plan/file_digests.h"
#include "models/model_folder.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;
using Downloads = InputOptions::Downloads;

std::optional<fs::path> hub_model(const HubName& name, Downloads downloads, Reporter& reporter) {
  const Hub hub = Hub::from_environment();
  auto cached = cached_model(hub, name);
  // Offline, fetch_model makes no request, and says why the model cannot be had.
  const bool ask_hub =
      hub.offline ? !cached : downloads == Downloads::latest || (downloads == Downloads::missing && !cached);
  if (cached && hub.offline && downloads == Downloads::latest) {
    reporter.warn(fmt::format("HF_HUB_OFFLINE is set, so {} is not checked for a newer commit", name.repository));
  }
  return ask_hub ? fetch_model(hub, name, reporter) : cached;
}

void digest_file(Input& input) {
  if (!fs::exists(input.path)) throw Error("the file {} is missing", input.path.string());
  input.digest = remembered_sha256(input.path);
  input.files[input.path.filename()] = input.digest;
}

}  // namespace

template <typename Kind>
std::shared_ptr<const Kind> Inputs::once(const std::string& description, const std::string& identity,
                                         const std::function<bool(Kind&)>& load) {
  if (const auto known = known_.find(description); known != known_.end()) {
    const auto& [earlier_identity, earlier] = known->second;
    if (earlier_identity != identity) throw Error("'{}' stands for two different inputs; name them apart", description);
    return std::static_pointer_cast<const Kind>(earlier);
  }

  auto input = std::make_shared<Kind>();
  input->description = description;
  try {
    if (!load(*input)) input->state = Input::State::not_downloaded;
  } catch (const std::exception& error) {
    input->state = Input::State::failed;
    input->problem = error.what();
  }
  if (input->state != Input::State::ready)
    input->digest = KeyBuilder("unavailable").add(description).add(identity).finish();
  known_[description] = {identity, input};
  all_.push_back(input);
  return input;
}

bool Inputs::locate(const std::string& catalogue_name, Input& input) {
  const CatalogueEntry& entry = *find_in_catalogue(catalogue_name);
  input.path = options_.downloads == Downloads::none ? find_locally(entry).value_or("") : fetch(entry, reporter_);
  return !input.path.empty();
}

std::shared_ptr<const DatasetInput> Inputs::dataset(const DatasetSpec& spec) {
  const DatasetFormat& format = spec.format;
  const std::string identity =
      fmt::format("{} {} {} {}", spec.path.string(), format.language, fmt::underlying(format.layout), format.encoding);
  return once<DatasetInput>("dataset " + spec.label, identity, [&](DatasetInput& input) {
    input.path = spec.path;
    if (spec.path.empty() && spec.label == sample_name) {
      input.data = parse_dataset(sample_text(), spec.label, format, reporter_);
    } else {
      if (spec.path.empty() && !locate(spec.label, input)) return false;
      digest_file(input);
      input.data = read_dataset(input.path, format, reporter_);
    }
    input.whole_digest = input.data.digest();
    if (options_.limit > 0 && options_.limit < input.data.instances.size()) {
      input.row_limit = options_.limit;
      input.data.keep_first(options_.limit);
    }
    check_runnable(input.data, input.path.string(), reporter_);
    input.digest = input.data.digest();
    input.instances_digest = input.data.instances_digest();
    return true;
  });
}

std::shared_ptr<const Input> Inputs::model(const ModelSpec& spec) {
  return once<Input>("model " + spec.label, spec.hub_name ? "" : spec.folder.string(), [&](Input& input) {
    const auto folder = spec.hub_name ? hub_model(*spec.hub_name, options_.downloads, reporter_) : spec.folder;
    if (!folder) return false;
    check_model_folder(*folder);
    input.path = *folder;
    input.files = digest_model_files(*folder);
    KeyBuilder key("model");
    for (const auto& [file, digest] : input.files) key.add(file).add(digest);
    input.digest = key.finish();
    return true;
  });
}

std::shared_ptr<const Input> Inputs::resource(const Resource& resource, const std::string& language,
                                              const ParameterSpec& parameter) {
  const std::string name = boost::replace_all_copy(resource.name, "{language}", language);
  const bool listed = find_in_catalogue(name) != nullptr;
  const fs::path path = listed ? "" : (resource.path / expand_home(name)).lexically_normal();
  return once<Input>("resource " + name, path.string(), [&](Input& input) {
    input.path = path;
    if (listed && !locate(name, input)) return false;
    if (name != resource.name && !fs::exists(input.path)) {
      throw Error("there is no {} for the language '{}'; name a file with the parameter '{}'", name, language,
                  parameter.name);
    }
    digest_file(input);
    if (parameter.check_file != nullptr) parameter.check_file(input.path);
    return true;
  });
}

std::map<std::string, std::string> digest_model_files(const fs::path& folder) {
  std::map<std::string, std::string> digests;
  for (const std::string& file : model_files(folder)) digests[file] = remembered_sha256(folder / file);
  return digests;
}

}  // namespace lexgrid
