#pragma once

#include <functional>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "models/tokenizers/fragment.h"

namespace lexgrid {

/// Splits normalized text into the fragments that the model spells one by one, and marks their spaces.
using PreTokenizer = std::function<std::vector<Fragment>(Fragment)>;

/// From the `pre_tokenizer` of a `tokenizer.json`, which may be null. Throws for a step that is not supported.
/// ByteLevel leaves the bytes as they are, since the byte-level model reads them directly.
PreTokenizer make_pre_tokenizer(const nlohmann::json& description);

}  // namespace lexgrid
