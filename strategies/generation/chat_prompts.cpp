#include "strategies/generation/chat_prompts.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/text.h"
#include "core/yaml.h"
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

/// Without the "1." or "-" before it. Empty for a line that has none.
std::string_view item_of(std::string_view line) {
  line = trim(line);
  const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
  for (const std::string_view mark : digits > 0 ? std::vector{".", ")"} : std::vector{"- ", "* ", "•"}) {
    if (line.substr(digits).starts_with(mark)) return line.substr(digits + mark.size());
  }
  return {};
}

/// Breaks a list that is numbered within one line, and numbers a first item whose "1." was the end of the prompt.
std::string one_item_a_line(std::string_view reply) {
  std::string text(trim(reply));
  std::size_t place = 0;
  for (int number = 2; (place = text.find(fmt::format(" {}. ", number), place)) != std::string::npos; ++number)
    text[place] = '\n';
  const auto lines = split_list(text, '\n');
  if (lines.size() < 2 || !lines[1].starts_with("2.")) return text;
  const std::size_t first = lines[0].find("1.");
  return first == std::string::npos ? "1. " + text : text.substr(first);
}

/// "The words are big, large and huge" lists three.
std::string without_prose(std::string text) {
  for (const std::string_view lead : {" are ", " include "}) {
    if (const std::size_t place = text.find(lead); place < text.find(',') && text.find(',') != std::string::npos)
      text.erase(0, place + lead.size());
  }
  for (const std::string_view last : {" and ", " or "}) {
    if (const std::size_t place = text.rfind(last); place != std::string::npos && place > text.rfind(','))
      text.replace(place, last.size(), ",");
  }
  return text;
}

/// Without a gloss after it, and without the quotes, stars and stops around it.
std::string bare(std::string_view text) {
  text = text.substr(0, std::min({text.find_first_of("(:"), text.find(" - "), text.find(" – ")}));
  const std::u32string characters = to_code_points(lowercase(text));
  const auto is_text = [](char32_t sign) { return is_letter(sign) || is_digit(sign) || continues_word(sign); };
  const auto first = std::ranges::find_if(characters, is_text);
  const auto end = std::find_if(characters.rbegin(), std::reverse_iterator(first), is_text).base();
  return to_utf8({first, end});
}

}  // namespace

std::vector<ChatPrompt> read_chat_prompts(const std::filesystem::path& path) {
  const Node file = read_yaml(path);
  std::vector<ChatPrompt> prompts;
  for (const Node& item : file.alternatives("a file of prompts")) {
    ChatPrompt& prompt = prompts.emplace_back();
    for (const Node& entry : item.entries("a prompt", {"text", "system", "temperature", "max_tokens"})) {
      if (entry.key == "text") prompt.text = template_in(entry);
      if (entry.key == "system") prompt.system = template_in(entry);
      if (entry.key == "temperature") prompt.temperature = number_in(entry, 0.0, 2.0);
      if (entry.key == "max_tokens") prompt.max_tokens = number_in<std::size_t>(entry, 1, 100'000);
    }
    if (prompt.text.empty()) throw Error(item.location, "a prompt needs a 'text'");
  }
  return prompts;
}

std::vector<std::string> words_in_reply(std::string_view reply) {
  constexpr std::string_view end_of_thought = "</think>";
  if (const std::size_t end = reply.rfind(end_of_thought); end != std::string_view::npos)
    reply.remove_prefix(end + end_of_thought.size());
  if (reply.find("<think>") != std::string_view::npos) return {};
  const std::string listed = one_item_a_line(reply);
  const auto lines = split(listed, '\n');
  const bool has_items = std::ranges::any_of(lines, [](std::string_view line) { return !item_of(line).empty(); });
  std::vector<std::string> words;
  for (const std::string_view line : lines) {
    // What comes before a colon introduces a plain list, and what follows one glosses an item.
    std::string text =
        has_items ? std::string(item_of(line)) : without_prose(std::string(line.substr(line.rfind(':') + 1)));
    if (has_items) text = text.substr(0, std::min(text.find_first_of("(:"), text.find(" - ")));
    std::ranges::replace(text, ';', ',');
    for (const std::string_view part : split(text, ',')) {
      constexpr std::size_t most_words = 4;
      const std::string word = fmt::to_string(fmt::join(split_at_spaces(bare(part)), " "));
      if (!word.empty() && split(word, ' ').size() <= most_words && std::ranges::count(words, word) == 0)
        words.push_back(word);
    }
  }
  return words;
}

}  // namespace lexgrid
