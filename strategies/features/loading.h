#pragma once

#include "core/parameters.h"
#include "core/runtime.h"
#include "models/word_encoder.h"

namespace lexgrid {

// What the features that run a model share.

inline ParameterSpec encoder_parameter(std::string name, std::string model, std::string help) {
  return {.name = std::move(name),
          .default_value = Resource{std::move(model)},
          .help = std::move(help),
          .resource = {.kind = ResourceSpec::Kind::masked_model, .check = check_word_encoder}};
}

/// What `load` makes of the resource, on the first call under this key. The user hears of it then.
template <typename Load>
const auto* loaded(Runtime& runtime, const std::string& key, const Resource& resource, const Load& load) {
  using Type = decltype(load());
  auto& object = runtime.shared<std::unique_ptr<Type>>("loaded " + key);
  if (!object) {
    runtime.reporter().note("loading " + resource.name);
    object = std::make_unique<Type>(load());
  }
  return object.get();
}

}  // namespace lexgrid
