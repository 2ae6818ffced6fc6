#pragma once

#include "core/parameters.h"
#include "core/runtime.h"
#include "models/masked_model.h"
#include "models/word_encoder.h"

namespace lexgrid {

// What the features that run a model share.

/// `version` is that of the feature or trainer that reads it.
inline ParameterSpec encoder_parameter(std::string name, std::string model, std::string help, std::size_t version) {
  return {.name = std::move(name),
          .default_value = Resource{std::move(model)},
          .help = std::move(help),
          .resource = {.kind = ResourceSpec::Kind::masked_model,
                       .check = check_word_encoder,
                       .versions = {version, masked_model_version}}};
}

/// What `load` makes of the resource, on the first call under this key. The user hears of it then.
template <typename Load>
const auto* loaded(Runtime& runtime, const std::string& key, const Resource& resource, const Load& load) {
  using Type = decltype(load());
  auto& object = runtime.shared<std::unique_ptr<Type>>("loaded " + key);
  if (!object) {
    const Stage stage(runtime.reporter(), "loading " + resource.name);
    runtime.reporter().note("loading " + resource.name);
    auto fresh = std::make_unique<Type>(load());
    resource.require_unchanged();
    object = std::move(fresh);
  }
  return object.get();
}

}  // namespace lexgrid
