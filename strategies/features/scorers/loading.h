#pragma once

#include <map>
#include <memory>
#include <string>

#include "core/parameters.h"
#include "core/runtime.h"
#include "lexicon/inflector.h"
#include "lexicon/vectors/word_vectors.h"
#include "models/masked_model.h"
#include "models/model_store.h"
#include "models/word_encoder.h"

namespace lexgrid {

/// Declares a masked model that is read for its states. `version` is that of the feature or trainer that reads it.
inline ParameterSpec encoder_parameter(std::string name, std::string model, std::string help, std::size_t version) {
  return {.name = std::move(name),
          .default_value = Resource{std::move(model)},
          .help = std::move(help),
          .resource = {.kind = ResourceSpec::Kind::masked_model,
                       .check = check_word_encoder,
                       .versions = {version, masked_model_version}}};
}

/// What has been read from large files that are no networks, by each file's digest and then by its kind.
using LoadedFiles = std::map<std::string, std::map<std::string, std::shared_ptr<const void>>>;

/// Returns what `load` makes of the resource, such as its "vectors", and tells the user when that takes reading it.
/// The result is valid until the resource is unloaded, so borrow it anew for each call.
template <typename Load>
const auto& loaded(Runtime& runtime, const std::string& kind, const Resource& resource, const Load& load) {
  using Type = decltype(load());
  auto& object = runtime.root().shared<LoadedFiles>("loaded files")[resource.digest][kind];
  if (!object) {
    const Stage stage(runtime.reporter(), "loading " + resource.name);
    runtime.reporter().note("loading " + resource.name);
    auto fresh = std::make_shared<const Type>(load());
    resource.require_unchanged();
    object = std::move(fresh);
  }
  return *static_cast<const Type*>(object.get());
}

inline const WordVectors& loaded_vectors(Runtime& runtime, const Resource& file) {
  return *loaded(runtime, "vectors", file, [&] { return load_word_vectors(file.path, runtime.reporter()); });
}

inline const Inflector& loaded_inflector(Runtime& runtime, const Resource& dictionary) {
  return loaded(runtime, "inflector", dictionary, [&] { return Inflector(dictionary.path); });
}

/// Frees the network or the file with this digest, if it is loaded. A later use loads it again.
inline void unload(Runtime& runtime, const std::string& digest) {
  model_store(runtime).drop(digest);
  runtime.root().shared<LoadedFiles>("loaded files").erase(digest);
}

}  // namespace lexgrid
