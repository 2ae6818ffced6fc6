#include "strategies/generation/chat_prompts.h"

#include "core/io/yaml.h"
#include "core/suggest.h"
#include "core/text.h"
#include "strategies/context/prompt_template.h"

namespace lexgrid {
namespace {

std::string template_in(const Node& entry) {
  const std::string& text = entry.scalar(entry.key);
  try {
    check_template(text);
  } catch (const Error& error) {
    throw Error(entry.location, "{}", error.what());
  }
  return text;
}

template <typename Number>
Number number_in(const Node& entry, Number least, Number most) {
  const auto number = parse_number<Number>(entry.scalar(entry.key));
  if (!number || !(*number >= least && *number <= most))
    throw Error(entry.location, "{} must be a number from {} to {}, not '{}'", entry.key, least, most, entry.text);
  return *number;
}

/// As YAML reads it: a value without quotes is a number, or true or false, where it can be one.
nlohmann::json json_of(const Node& node) {
  if (node.kind == Node::Kind::empty) return nullptr;
  if (node.kind == Node::Kind::scalar) {
    auto typed = nlohmann::json::parse(node.text, nullptr, false);
    if (!node.is_quoted && (typed.is_number() || typed.is_boolean())) return typed;
    const auto number = node.text.starts_with('.') ? parse_number<double>(node.text) : std::nullopt;
    if (!node.is_quoted && number) return *number;
    if (!node.is_quoted && (node.text == "True" || node.text == "False")) return node.text == "True";
    return node.text;
  }
  auto value = node.kind == Node::Kind::list ? nlohmann::json::array() : nlohmann::json::object();
  for (const Node& child : node.children) (value.is_array() ? value.emplace_back() : value[child.key]) = json_of(child);
  return value;
}

nlohmann::json field_in(const Node& entry) {
  if (entry.kind == Node::Kind::empty) return nullptr;
  if (entry.key == "messages") throw Error(entry.location, "the messages are made from 'system' and 'text'");
  if (entry.key == "stream" && entry.text != "false")
    throw Error(entry.location, "a reply is read whole, so it cannot be streamed");
  if (entry.key == "temperature") return number_in(entry, 0.0, 2.0);
  if (entry.key == "max_tokens" || entry.key == "max_completion_tokens")
    return number_in<std::size_t>(entry, 1, 1'000'000);
  return json_of(entry);
}

/// A server may ignore a field that it does not know, so a near miss of a usual key would go unnoticed.
void refuse_misspelling(const Node& entry) {
  const std::vector<std::string> usual{"text",           "system", "temperature", "max_tokens", "max_completion_tokens",
                                       "response_format"};
  const auto is_near = [&](const std::string& key) {
    return key != entry.key && edit_distance(key, entry.key) <= (key.size() > 10 ? 2U : 1U);
  };
  if (std::ranges::any_of(usual, is_near))
    throw Error(entry.location, "in a prompt, {}", unknown_name("key", entry.key, usual));
}

}  // namespace

std::vector<ChatPrompt> read_chat_prompts(const std::filesystem::path& path) {
  const Node file = read_yaml(path);
  std::vector<ChatPrompt> prompts;
  for (const Node& item : file.alternatives("a file of prompts")) {
    ChatPrompt& prompt = prompts.emplace_back();
    for (const Node& entry : item.entries("a prompt")) {
      refuse_misspelling(entry);
      if (entry.key == "text" || entry.key == "system") {
        (entry.key == "text" ? prompt.text : prompt.system) = template_in(entry);
      } else {
        prompt.fields[entry.key] = field_in(entry);
      }
    }
    if (prompt.text.empty()) throw Error(item.location, "a prompt needs a 'text'");
  }
  return prompts;
}

}  // namespace lexgrid
