#pragma once

#include <nlohmann/json.hpp>

namespace lexgrid {

/// The steps of one stage of a `tokenizer.json`: none for null, a Sequence's under `sequence_key`, or else the one.
inline nlohmann::json steps_of(const nlohmann::json& stage, const char* sequence_key) {
  if (stage.is_null()) return nlohmann::json::array();
  return stage.at("type") == "Sequence" ? stage.at(sequence_key) : nlohmann::json::array({stage});
}

}  // namespace lexgrid
