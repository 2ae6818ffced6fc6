#pragma once

#include <filesystem>
#include <string_view>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/io/text_file.h"

namespace lexgrid {

/// Calls `interpret`, and blames `path` for any JSON that it finds missing or malformed.
template <typename Interpret>
auto blaming(const std::filesystem::path& path, const Interpret& interpret) {
  try {
    return interpret();
  } catch (const nlohmann::json::exception& error) {
    const std::string_view message = error.what();
    throw Error("{} is damaged or of an unknown form:{}", path.string(), message.substr(message.find(' ')));
  }
}

inline nlohmann::json read_json(const std::filesystem::path& path) {
  return blaming(path, [&] { return nlohmann::json::parse(read_text(path)); });
}

/// Like json::value, but null counts as absent.
template <typename Type>
Type value_or(const nlohmann::json& object, const char* key, const Type& fallback) {
  return object.contains(key) && !object.at(key).is_null() ? object.at(key).get<Type>() : fallback;
}

}  // namespace lexgrid
