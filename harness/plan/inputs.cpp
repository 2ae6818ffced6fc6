#include "harness/plan/inputs.h"

#include <algorithm>
#include <array>

#include <fmt/ranges.h>

#include "core/cache/digest.h"
#include "core/io/address.h"
#include "core/io/environment.h"
#include "core/io/files.h"
#include "core/io/text_file.h"
#include "core/text.h"
#include "datasets/catalogue.h"
#include "datasets/ls07_files.h"
#include "datasets/near_spellings.h"
#include "datasets/submission.h"
#include "harness/plan/catalogue_entries.h"
#include "harness/plan/converted_resource.h"
#include "harness/plan/hub_models.h"
#include "harness/plan/provenance.h"
#include "harness/plan/remembered.h"
#include "harness/plan/training_sets.h"
#include "harness/plan/worked_examples.h"
#include "models/model_folder.h"
#include "models/networks/architectures/architectures.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;
using Downloads = InputOptions::Downloads;

void digest_files(Input& input, const std::vector<fs::path>& companions = {}) {
  const auto digest = [&](const fs::path& path) {
    if (!fs::exists(path)) throw Error("the file {} is missing", path.string());
    const fs::path folder = fs::canonical(fs::absolute(input.path).parent_path());
    return input.files[(fs::canonical(fs::absolute(path).parent_path()) / path.filename()).lexically_relative(folder)] =
               remembered_sha256(path);
  };
  input.digest = digest(input.path);
  for (const fs::path& companion : companions) input.digest = KeyBuilder(input.digest).add(digest(companion)).finish();
}

/// Python writes its caches beside its sources, and they say nothing new.
void digest_folder(Input& input) {
  for (const auto& entry :
       fs::recursive_directory_iterator(input.path, fs::directory_options::follow_directory_symlink)) {
    const std::string name = entry.path().lexically_relative(input.path);
    if (entry.is_regular_file() && !name.ends_with(".pyc")) input.files[name] = remembered_sha256(entry.path());
  }
  KeyBuilder key("folder");
  for (const auto& [file, digest] : input.files) key.add(file).add(digest);
  input.digest = key.finish();
}

std::string identity_of(const ColumnChoice& columns) {
  return fmt::format("{}|{}|{}|{}|{}|{}|{}", columns.sentence, columns.target, columns.offset, columns.words,
                     columns.ignore, columns.split, columns.sheet);
}

bool names_model(const Resource& resource, const ResourceSpec& wanted) {
  if (wanted.kind != ResourceSpec::Kind::file_or_masked_model) return wanted.is_network();
  const ModelSpec model = model_named(resource);
  if (fs::exists(model.folder)) return fs::is_directory(model.folder);
  constexpr std::array file_endings{".bin", ".gz", ".txt", ".vec"};
  return model.hub_name && resource.name.find('/') != std::string::npos &&
         std::ranges::count(file_endings, model.folder.extension()) == 0;
}

/// The end of the message for a language that lacks this resource.
std::string what_to_supply(const std::string& name, const ParameterSpec& parameter) {
  if (!parameter.resource.advice.empty()) return ", " + parameter.resource.advice;
  std::string_view kind = parameter.help;
  if (kind.ends_with('.')) kind.remove_suffix(1);
  const std::vector<std::string> others = alternatives_to(name);
  return fmt::format("; name a file with the parameter '{}' ({}){}", parameter.name, kind,
                     others.empty() ? "" : fmt::format(", or the catalogue's {}", fmt::join(others, " or ")));
}

void check_kind(const Input& input, ResourceSpec::Kind kind) {
  using enum ResourceSpec::Kind;
  if (kind == file_or_folder || !fs::is_directory(input.path)) return;
  const ModelKind wanted = kind == text_model     ? ModelKind::seq2seq
                           : kind == causal_model ? ModelKind::causal
                                                  : ModelKind::masked;
  const ModelKind found = model_kind(input.path);
  if (found == wanted) return;
  const char* use =
      found == ModelKind::seq2seq ? "; the generator lspg and the context paraphrase take such a model" : "";
  throw Error("{} is {}, but this takes {}, of the types {}{}", input.name, name_of(found), name_of(wanted),
              model_types(wanted), use);
}

}  // namespace

bool Input::is_at_hand() const {
  std::error_code unreadable;
  return state == State::ready || (state == State::failed && fs::exists(path, unreadable));
}

template <typename Kind>
std::shared_ptr<const Kind> Inputs::once(std::string_view kind, const std::string& name, const std::string& identity,
                                         const std::function<bool(Kind&)>& load) {
  const std::string description = fmt::format("{} {}", kind, name);
  if (const auto known = known_.find(description); known != known_.end()) {
    const auto& [earlier_identity, earlier] = known->second;
    if (earlier_identity != identity) throw Error("'{}' stands for two different inputs; name them apart", description);
    return std::static_pointer_cast<const Kind>(earlier);
  }

  auto input = std::make_shared<Kind>();
  input->name = name;
  input->description = description;
  try {
    if (!load(*input)) input->state = Input::State::not_downloaded;
    if (input->state != Input::State::ready && options_.downloads == Downloads::forbidden)
      throw Error("{} is not downloaded, and a worker uses no network; run 'lexgrid fetch' on the experiment first",
                  name);
  } catch (const std::exception& error) {
    input->state = Input::State::failed;
    input->problem = without_passwords(error.what());
  }
  if (input->state != Input::State::ready)
    input->digest = KeyBuilder("unavailable").add(description).add(identity).finish();
  known_[description] = {identity, input};
  all_.push_back(input);
  return input;
}

bool Inputs::locate(const CatalogueEntry& entry, Input& input) {
  input.path = locate_entry(entry, options_.downloads, reporter_).value_or("");
  return !input.path.empty();
}

std::shared_ptr<const DatasetInput> Inputs::dataset(const DatasetSpec& spec) {
  return dataset(spec, "dataset", options_.limit);
}

std::shared_ptr<const DatasetInput> Inputs::whole_dataset(const DatasetSpec& spec) {
  return options_.limit == 0 ? dataset(spec) : dataset(spec, "whole dataset", 0);
}

std::shared_ptr<const DatasetInput> Inputs::dataset(const DatasetSpec& spec, std::string_view kind, std::size_t limit) {
  const DatasetFormat& format = spec.format;
  const std::string identity =
      fmt::format("{} {} {} {} {} {}", spec.path.string(), format.language, fmt::underlying(format.layout),
                  format.encoding, identity_of(format.columns), format.scoring ? name_of(*format.scoring) : "");
  return once<DatasetInput>(kind, spec.label, identity, [&](DatasetInput& input) {
    input.path = spec.path.empty() ? spec.path : file_of_dataset(spec.path);
    input.format = format;
    if (spec.path.empty() && spec.label == sample_name) {
      input.data = parse_dataset(sample_text(), spec.label, format, reporter_);
    } else {
      const auto entry = spec.path.empty() ? find_in_catalogue(spec.label) : std::nullopt;
      if (entry && !locate(*entry, input)) return false;
      digest_files(input);
      input.data = read_dataset(input.path, format, reporter_);
    }
    input.data.compose_accents();
    input.data.lemmatizer(reporter_);  // A failure to get WordNet should come before any model runs.
    if (!spec.path.empty()) warn_of_split_votes(input.data, spec.path.string(), reporter_);
    input.whole_digest = input.data.digest();
    if (limit > 0 && limit < input.data.instances.size()) {
      input.row_limit = limit;
      input.uncut = input.data;
      input.data.keep_first(limit);
    }
    check_runnable(input.data, input.path.string(), reporter_);
    input.digest = input.data.digest();
    input.instances_digest = input.data.instances_digest();
    return true;
  });
}

std::shared_ptr<const Input> Inputs::model(const ModelSpec& spec) {
  return once<Input>("model", spec.label, spec.hub_name ? "" : spec.folder.string(), [&](Input& input) {
    const auto folder = spec.hub_name ? locate_hub_model(*spec.hub_name, options_.downloads, reporter_) : spec.folder;
    if (!folder) return false;
    input.path = *folder;

    for (const std::string& file : model_files(*folder)) input.files[file] = remembered_sha256(*folder / file);
    KeyBuilder key("model");
    for (const auto& [file, digest] : input.files) key.add(file).add(digest);
    input.digest = key.finish();
    remembered_check(KeyBuilder(program_version()).add(input.digest).finish(), [&] { check_model_folder(*folder); });
    return true;
  });
}

std::shared_ptr<const ListsInput> Inputs::lists(const std::string& label, const ListsSpec& spec) {
  const std::string identity =
      fmt::format("{} {} {} {}", spec.path.string(), spec.encoding, spec.allows_missing, identity_of(spec.columns));
  return once<ListsInput>("lists", label, identity, [&](ListsInput& input) {
    input.path = spec.path;
    input.allows_missing = spec.allows_missing;
    if (const auto entry = find_in_catalogue(spec.path.filename().string());
        entry && entry->predictions && !fs::exists(spec.path) && !locate(*entry, input))
      return false;
    digest_files(input);
    input.rows = read_predictions(input.path, {WordKind::predictions, spec.encoding, spec.columns}, reporter_);
    KeyBuilder key("lists");
    key.add(spec.allows_missing ? "any rows" : "all rows");
    for (Row& row : input.rows) {
      std::erase(row.words, "");
      std::ranges::transform(row.words, row.words.begin(), compose);
      key.add(row.sentence).add(row.target).add(row.offset).add(row.words.size());
      for (const std::string& word : row.words) key.add(word);
      if (!row.id.empty()) key.add(row.id);
    }
    input.digest = key.finish();
    return true;
  });
}

std::shared_ptr<const Input> Inputs::resource(const Resource& resource, const ParameterSpec& parameter,
                                              const std::string& language) {
  const auto entry = find_in_catalogue(resource.name);
  if (!entry && names_model(resource, parameter.resource)) return model(model_named(resource));
  const fs::path path = entry ? "" : (resource.path / expand_home(resource.name)).lexically_normal();
  return once<Input>("resource", to_string(resource), path.string(), [&](Input& input) {
    input.path = path;
    if (entry && !locate(*entry, input)) return false;
    if (!language.empty() && !fs::exists(input.path))
      throw Error("there is no {} for the language '{}'{}", resource.name, language,
                  what_to_supply(resource.name, parameter));
    if (parameter.resource.kind == ResourceSpec::Kind::file_or_folder && fs::is_directory(input.path)) {
      digest_folder(input);
      return true;
    }
    const auto companions = parameter.resource.companions;
    digest_files(input, companions == nullptr ? std::vector<fs::path>() : companions(input.path));
    if (!resource.encoding.empty() || !resource.columns.empty()) convert_resource(resource, input);
    return true;
  });
}

std::shared_ptr<const Input> Inputs::examples(const DatasetSpec& source, std::span<const DatasetSpec> scored) {
  // The source comes first, and then those that it must avoid.
  std::vector<const DatasetInput*> datasets{whole_dataset(source).get()};
  std::vector<std::string> avoided;
  for (const DatasetSpec& spec : scored) {
    datasets.push_back(whole_dataset(spec).get());
    avoided.push_back(spec.label);
  }
  const std::string name =
      avoided.empty() ? source.label : fmt::format("{} outside {}", source.label, fmt::join(avoided, " and "));
  return once<Input>("examples", name, "", [&](Input& input) {
    input.path = datasets.front()->path;
    input.files = datasets.front()->files;
    for (const DatasetInput* dataset : datasets) {
      if (dataset->state == Input::State::failed) throw Error("{}", dataset->problem);
      if (dataset->state != Input::State::ready) return false;
    }
    input.examples = std::make_shared<const std::vector<WorkedExample>>(
        worked_examples(*datasets.front(), std::span(datasets).subspan(1)));
    input.digest = digest_of(*input.examples);
    return true;
  });
}

std::shared_ptr<const Input> Inputs::trained(const std::shared_ptr<const Step>& training, const std::string& label,
                                             const std::string& key, const std::string& language,
                                             const std::shared_ptr<const TrainingPlan>& training_plan) {
  return once<Input>("trained", fmt::format("{} for {}", label, language), key, [&](Input& input) {
    input.digest = KeyBuilder("trained").add(key).add(language).finish();
    input.path = cache_folder() / trained_folder / input.digest;
    if (std::error_code absent; !exists(input.path, absent) && !can_create(input.path)) {
      reporter_.warn(fmt::format("the cache {} cannot be written, so {} is trained for this command alone",
                                 cache_folder().string(), label));
      input.path = scratch_folder() / input.digest;
    }
    input.training = training;
    input.language = language;
    input.training_plan = training_plan;
    for (const Cell& cell : training_plan ? std::span(training_plan->plan.cells) : std::span<const Cell>())
      std::ranges::copy(inputs_of(training_plan->plan, cell), std::back_inserter(input.sources));
    return true;
  });
}

std::shared_ptr<const Input> Inputs::checked(const std::shared_ptr<const Input>& input, const ResourceSpec& wanted,
                                             const std::string& use, const std::string& language) {
  if (input->state != Input::State::ready) return input;
  const std::string purpose =
      wanted.check == nullptr || language.empty() ? use : fmt::format("{} in {}", use, language);
  auto& known = checked_[input->description + '\n' + purpose];
  if (known) return known;
  try {
    check_kind(*input, wanted.kind);
    KeyBuilder key(program_version());
    key.add(purpose).add(input->digest).add(input->path.filename().string());
    if (wanted.check != nullptr)
      remembered_check(key.finish(), [&] { wanted.check(input->readable_path(), language); });
    known = input;
  } catch (const std::exception&) {
    known = once<Input>(input->description + " as", purpose, "", [&](Input& failed) -> bool {
      failed.path = input->path;
      throw;
    });
  }
  return known;
}

Resource resource_of(const std::shared_ptr<const Input>& input, const std::string& language) {
  return {.name = input->name,
          .path = input->readable_path(),
          .digest = input->digest,
          .require_unchanged = [input] { require_unchanged(*input); },
          .language = language,
          .examples = input->examples};
}

void require_unchanged(const Input& input) {
  const fs::path folder = fs::is_directory(input.path) ? input.path : input.path.parent_path();
  for (const auto& [file, digest] : input.files) {
    if (remembered_sha256(folder / file) != digest)
      throw Error("{} changed during the run; run again", input.path.string());
  }
}

}  // namespace lexgrid
