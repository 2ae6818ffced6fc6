#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

namespace lexgrid {

struct ChatPrompt {
  // Templates. There may be no system message.
  std::string system;
  std::string text;
  /// The fields of the request that the user has set. Null leaves one out.
  nlohmann::json fields = nlohmann::json::object();
};

/// From a YAML list. Throws, naming the line, for any mistake.
std::vector<ChatPrompt> read_chat_prompts(const std::filesystem::path& path);

}  // namespace lexgrid
