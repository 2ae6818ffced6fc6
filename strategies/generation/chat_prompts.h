#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lexgrid {

struct ChatPrompt {
  // Templates. There may be no system message.
  std::string system;
  std::string text;
  double temperature = 0;
  std::size_t max_tokens = 256;
};

/// From a YAML list. Throws, naming the line, for any mistake.
std::vector<ChatPrompt> read_chat_prompts(const std::filesystem::path& path);

/// The words of a reply, in lowercase and each once: from its numbered or bulleted lines if it has any, split at
/// commas.
std::vector<std::string> words_in_reply(std::string_view reply);

}  // namespace lexgrid
