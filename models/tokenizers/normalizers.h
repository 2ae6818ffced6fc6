#pragma once

#include <functional>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "models/tokenizers/fragment.h"

namespace lexgrid {

/// Gives a fragment's text as the tokenizer's later steps expect it.
using Normalizer = std::function<std::string(Fragment)>;

/// From the `normalizer` of a `tokenizer.json`, which may be null. Throws for a step that is not supported.
Normalizer make_normalizer(const nlohmann::json& description);

}  // namespace lexgrid
