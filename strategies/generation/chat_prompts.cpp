#include "strategies/generation/chat_prompts.h"

#include <algorithm>
#include <map>

#include <boost/algorithm/string/erase.hpp>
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

/// What follows the "1." of a numbered item. Empty for any other line.
std::string_view numbered_item(std::string_view line) {
  line = trim(line);
  const std::size_t digits = line.find_first_not_of("0123456789");
  const bool is_item = digits > 0 && digits < line.size() && (line[digits] == '.' || line[digits] == ')');
  return is_item ? line.substr(digits + 1) : "";
}

/// The numbered items, else the least indented of those with a bullet. What stands under an item only explains it.
std::vector<std::string_view> items_of(const std::vector<std::string_view>& lines) {
  std::vector<std::string_view> numbered;
  std::map<std::size_t, std::vector<std::string_view>> by_indent;
  for (const std::string_view line : lines) {
    if (!numbered_item(line).empty()) numbered.push_back(numbered_item(line));
    for (const std::string_view bullet : {"- ", "* ", "•"}) {
      // A reply often begins with one space.
      if (trim(line).starts_with(bullet)) by_indent[line.find(bullet) / 2].push_back(trim(line).substr(bullet.size()));
    }
  }
  return !numbered.empty() || by_indent.empty() ? numbered : by_indent.begin()->second;
}

/// Breaks a list that is numbered within one line, and numbers a first item whose "1." was the end of the prompt.
std::string one_item_a_line(std::string text) {
  for (const char mark : {'.', ')'}) {
    std::size_t place = 0;
    for (int number = 2; (place = text.find(fmt::format(" {}{} ", number, mark), place)) != std::string::npos; ++number)
      text[place] = '\n';
  }
  const auto lines = split_list(text, '\n');
  if (lines.size() < 2 || !(lines[1].starts_with("2.") || lines[1].starts_with("2)"))) return text;
  const std::size_t first = lines[0].find(std::string{'1', lines[1][1]});
  return first == std::string::npos ? "1. " + std::string(trim(text)) : std::string(trim(text).substr(first));
}

std::string_view without_gloss(std::string_view text) {
  return text.substr(0, std::min({text.find_first_of("(:"), text.find(" - "), text.find(" – "), text.find("—")}));
}

/// "The words are big, large and huge" lists three.
std::string without_prose(std::string text) {
  for (const std::string_view lead : {" are ", " include ", " son ", " são "}) {
    if (const std::size_t place = text.find(lead); place < text.find(',') && text.find(',') != std::string::npos)
      text.erase(0, place + lead.size());
  }
  for (const std::string_view last : {" and ", " or ", " y ", " e ", " ou "}) {
    if (const std::size_t place = text.rfind(last); place != std::string::npos && place > text.rfind(','))
      text.replace(place, last.size(), ",");
  }
  return text;
}

/// Without a gloss after it, and without the quotes, stars and stops around it.
std::string bare(std::string_view text) {
  const std::u32string characters = to_code_points(lowercase(without_gloss(text)));
  const auto is_text = [](char32_t sign) { return is_letter(sign) || is_digit(sign) || continues_word(sign); };
  const auto first = std::ranges::find_if(characters, is_text);
  const auto end = std::find_if(characters.rbegin(), std::reverse_iterator(first), is_text).base();
  return to_utf8({first, end});
}

/// The parts of a reply that hold words, perhaps several between commas.
std::vector<std::string> lists_in(const std::string& reply) {
  std::vector<std::string> lists;
  for (const std::string_view item : items_of(split(reply, '\n'))) lists.emplace_back(without_gloss(item));
  if (!lists.empty()) return lists;
  const std::vector<std::string> lines = split_list(reply, '\n');
  for (const std::string& line : lines) {
    const bool is_remark = lines.size() > 1 && (line.ends_with('!') || line.ends_with('?'));
    // What comes before a colon introduces a plain list.
    if (!is_remark) lists.push_back(without_prose(line.substr(line.rfind(':') + 1)));
  }
  return lists;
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
  std::vector<std::string> words;
  for (std::string text : lists_in(one_item_a_line(boost::erase_all_copy(std::string(reply), "**")))) {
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
