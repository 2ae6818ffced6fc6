#include "strategies/generation/chat_replies.h"

#include <algorithm>
#include <map>
#include <optional>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/io/rows/headings.h"
#include "core/text.h"
#include "models/tokenizers/regex.h"

namespace lexgrid {
namespace {

using Words = std::vector<std::string>;
using Json = nlohmann::ordered_json;

constexpr std::size_t most_words_of_phrase = 4;

bool matches(const Regex& pattern, std::string_view text) {
  return !pattern.find_all(text).empty();
}

/// Whether the model speaks of itself or of its task, as it does to refuse or to think aloud.
bool is_talk(std::string_view text) {
  static const Regex cues(
      R"(\bI(['’](m|ll|d|ve)\b| \p{Ll})|(?i:\b(the user|let me|let['’]s|as an ai|thinking process|my plan|lo siento,|no puedo|)"
      R"(não posso|desculpe,|je ne peux|désolé,|ich kann|tut mir leid|non posso|mi dispiace,|no puc))|できません|申し訳|抱歉，|无法提供)");
  return matches(cues, text);
}

/// The text without the gloss after it.
std::string head_of(std::string_view text) {
  static const Regex gloss(R"((\s*[(（:：—→]| [-–=]+>? ).*)");
  return gloss.replace_all(text, "");
}

/// Without the quotes, stars and stops around it.
std::string bare(std::string_view text) {
  const std::u32string characters = to_code_points(text);
  const auto is_text = [](char32_t sign) { return is_letter(sign) || is_digit(sign) || continues_word(sign); };
  const auto first = std::ranges::find_if(characters, is_text);
  const auto end = std::find_if(characters.rbegin(), std::reverse_iterator(first), is_text).base();
  return fmt::to_string(fmt::join(split_at_spaces(to_utf8({first, end})), " "));
}

/// The parts between the commas of any script, without what stands in brackets.
Words parts_of(std::string_view text) {
  static const Regex brackets(R"([(（][^()（）]*[)）])");
  static const Regex separators(R"([,;|、，；،؛]| / |(?<=\p{L}{3})/(?=\p{L}{3}))");
  Words parts;
  for (const std::string& part : split_list(separators.replace_all(brackets.replace_all(text, ""), "\t"), '\t')) {
    if (std::string word = bare(part); !word.empty()) parts.push_back(std::move(word));
  }
  return parts;
}

bool is_phrase(const std::string& part) {
  constexpr std::size_t most_unspaced_characters = 15;
  return has_unspaced_script(part) ? to_code_points(part).size() <= most_unspaced_characters
                                   : split(part, ' ').size() <= most_words_of_phrase;
}

void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

/// How likely a key or a column is to hold the substitutes.
int holds_substitutes(const std::string& name) {
  const std::string stem = stem_of(heading_of(name));
  if (names_words(stem) || stem.find("simpl") != std::string::npos) return 3;
  if (names_target(stem) == 1) return 2;
  return names_target(stem) > 0 || names_sentence(stem) > 0 || names_metadata(stem) || stem.starts_with("original") ? 0
                                                                                                                    : 1;
}

Words words_in_json(const Json& value) {
  if (value.is_string()) return parts_of(head_of(value.get<std::string>()));
  Words words;
  if (value.is_array()) {
    for (const Json& item : value) append(words, words_in_json(item));
  }
  if (!value.is_object() || value.empty()) return words;
  const bool is_scored = std::ranges::all_of(value, &Json::is_number);
  const Json* best = nullptr;
  std::pair<int, int> best_merit;
  for (const auto& [key, item] : value.items()) {
    // The keys may be the words, with their scores, or the words' ranks.
    if (is_scored) words.push_back(bare(key));
    if (number_of(heading_of(key)) && item.is_string()) append(words, words_in_json(item));
    const std::pair merit(item.is_structured()                                     ? 2
                          : item.is_string() && key != "error" && key != "refusal" ? 1
                                                                                   : 0,
                          holds_substitutes(key));
    if (merit.first > 0 && merit > best_merit) std::tie(best, best_merit) = std::pair(&item, merit);
  }
  return words.empty() && best != nullptr ? words_in_json(*best) : words;
}

std::optional<Words> json_words(std::string_view reply, bool is_cut_off) {
  constexpr int max_depth = 16;
  const auto shallow = [](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
    return depth <= max_depth;
  };
  const std::size_t start = reply.find_first_of("[{");
  if (start == std::string_view::npos) return std::nullopt;
  // A cut-off text ends after a comma, and its open brackets are closed in each likely way.
  const std::string text(
      reply.substr(start, is_cut_off ? reply.rfind(',') - start : reply.find_last_of("]}") + 1 - start));
  for (const std::string_view closing : {"", "]", "}", "]}", "}]", "}]}"}) {
    const Json value = Json::parse(text + std::string(closing), shallow, false);
    // A footnote such as "[1]" is JSON too.
    if (!value.is_discarded() && (text.find('"') != std::string::npos || value.empty())) return words_in_json(value);
    if (!is_cut_off) break;
  }
  return std::nullopt;
}

std::optional<Words> table_words(const std::vector<std::string_view>& lines) {
  static const Regex rule(R"(^(?=.*\|)[\s|:]*-[-\s|:]*$)");
  const auto under_header = std::ranges::find_if(lines, [](std::string_view line) { return matches(rule, line); });
  if (under_header == lines.end() || under_header == lines.begin()) return std::nullopt;
  std::vector<std::vector<std::string_view>> rows;
  for (auto line = under_header + 1; line != lines.end() && line->find('|') != std::string_view::npos; ++line)
    rows.push_back(split(*line, '|'));
  const auto header = split(under_header[-1], '|');
  std::pair<int, std::size_t> best(-1, 0);
  for (std::size_t column = 0; !rows.empty() && column < std::min(header.size(), rows.front().size()); ++column) {
    const int merit = holds_substitutes(std::string(header[column]));
    if (std::ranges::any_of(to_code_points(rows.front()[column]), is_letter) && merit > best.first)
      best = {merit, column};
  }
  Words words;
  for (const auto& row : rows) {
    if (best.second < row.size()) append(words, parts_of(head_of(row[best.second])));
  }
  return words;
}

/// Breaks a list that is numbered within one line, and numbers a first item whose "1." was the end of the prompt.
std::string one_item_a_line(std::string text) {
  for (const char* form : {" {}. ", " {}) ", " ({}) "}) {
    std::size_t place = 0;
    for (int number = 2; (place = text.find(fmt::format(fmt::runtime(form), number), place)) != std::string::npos;
         ++number)
      text[place] = '\n';
  }
  const auto lines = split_list(text, '\n');
  if (lines.size() < 2 || !(lines[1].starts_with("2.") || lines[1].starts_with("2)"))) return text;
  const std::size_t first = lines[0].find(std::string{'1', lines[1][1]});
  return first == std::string::npos ? "1. " + std::string(trim(text)) : std::string(trim(text).substr(first));
}

/// The items of the first numbered or lettered list, else the least indented of those with a bullet. What stands under
/// an item only explains it.
Words items_of(const std::vector<std::string_view>& lines) {
  static const Regex number(
      R"(^\s*#*\s*([(（\[]?\p{Nd}+\s?([)）\].．、:：]|- )|\(?([A-Za-z]|[ivx]+)[.)] |[\x{2460}-\x{2473}])\s*)");
  static const Regex bullet(R"(^\s*([-*+–] |[•・●◦])\s*)");
  Words numbered;
  std::string first_mark;
  bool has_counted = false;
  std::map<std::size_t, Words> by_indent;
  for (const std::string_view line : lines) {
    if (const auto marks = number.find_all(line); !marks.empty()) {
      // A count that starts again begins another list. Markdown also lets every item have the number 1.
      const std::string_view mark = line.substr(0, marks.front().end);
      if (numbered.empty()) first_mark = mark;
      if (mark == first_mark && has_counted) break;
      has_counted |= mark != first_mark;
      numbered.emplace_back(line.substr(mark.size()));
    } else if (const auto bullets = bullet.find_all(line); !bullets.empty()) {
      // A reply often begins with one space.
      by_indent[line.find_first_not_of(" \t") / 2].emplace_back(line.substr(bullets.front().end));
    }
  }
  return !numbered.empty() || by_indent.empty() ? numbered : by_indent.begin()->second;
}

/// The words of a line that is a list and nothing else. "big, large and huge" lists three.
std::optional<Words> plain_list(std::string_view line, bool is_only_line) {
  static const Regex last_joint(R"((?<=[,，、][^,，、]{0,40}) (and|or|y|o|e|ou|et|und|oder) (?=[^,]*$))");
  static const Regex not_list(R"([!?:：！？]\W*$|^#)");
  static const Regex full_stop(R"([.。]\W*$)");
  const Words parts = parts_of(last_joint.replace_all(line, ","));
  if (parts.empty() || matches(not_list, line) || is_talk(line) || !std::ranges::all_of(parts, is_phrase))
    return std::nullopt;
  const bool is_short_sentence =
      parts.size() == 1 && matches(full_stop, line) && (!is_only_line || split(parts.front(), ' ').size() > 2);
  return is_short_sentence ? std::nullopt : std::optional(parts);
}

/// The first paragraph that holds a list, less any words that lead into it.
Words unmarked_words(const std::vector<std::string_view>& lines) {
  static const Regex lead(R"(^.*[:：]|^[^,]*? (are|include|be|is|son|são|sont|sind|sono) (?=.*,))");
  const bool is_only_line = std::ranges::count_if(lines, [](auto line) { return !trim(line).empty(); }) == 1;
  Words words;
  bool is_past_blank = false;
  for (const std::string_view line : lines) {
    is_past_blank |= trim(line).empty() && words.size() > 1;
    const std::string rest = lead.replace_all(line, "");
    const bool is_led = rest.size() != line.size();
    // "big: of great size" explains a word, while "Words: big, huge" leads into a list.
    const Words head = parts_of(head_of(line));
    const bool is_glossed = !is_only_line && head.size() == 1 && split(head.front(), ' ').size() == 1 &&
                            head_of(line) != line && !trim(rest).empty() && holds_substitutes(head.front()) == 1 &&
                            parts_of(rest).size() == 1;
    const auto listed = is_glossed ? head : plain_list(rest, is_only_line);
    if (!listed) continue;
    const bool is_remark = !words.empty() && ((is_led && !is_glossed) ||
                                              (is_past_blank && (listed->size() > 1 || trim(line).ends_with('.'))));
    if (is_remark) break;
    append(words, *listed);
  }
  return words;
}

/// A model that thinks aloud numbers its steps too, and heads them with several words or speaks of itself.
bool is_thought(std::string_view reply, const Words& items) {
  const auto is_step = [](const std::string& item) {
    const Words head = parts_of(head_of(item));
    return head_of(item) != item && head.size() == 1 && split(head.front(), ' ').size() > 1;
  };
  return is_talk(reply) || 2 * std::ranges::count_if(items, is_step) > std::ssize(items);
}

Words listed_words(std::string_view reply, bool is_cut_off) {
  if (auto words = json_words(reply, is_cut_off)) return std::move(*words);
  if (is_cut_off) {
    static const Regex unfinished(R"([^\n,、，،]*\z)");
    return is_thought(reply, items_of(split(reply, '\n'))) ? Words()
                                                           : listed_words(unfinished.replace_all(reply, ""), false);
  }
  static const Regex markup(R"(\*\*|__|(?m:^\s*```.*$)|</?answer>)");
  const std::string text = one_item_a_line(markup.replace_all(reply, ""));
  const std::vector<std::string_view> lines = split(text, '\n');
  if (auto words = table_words(lines)) return std::move(*words);
  const Words items = items_of(lines);
  Words words;
  for (const std::string& item : items) {
    if (!is_talk(head_of(item))) append(words, parts_of(head_of(item)));
  }
  return items.empty() ? unmarked_words(lines) : words;
}

}  // namespace

std::vector<std::string> words_in_reply(std::string_view reply, bool is_cut_off) {
  static const Regex thought(
      R"((?s)\A.*(</(think|thinking|thought|reasoning)>|\[/THINK\]|<\|channel\|>final<\|message\|>))");
  static const Regex open_thought(R"(<(think|thinking|thought|reasoning)>|\[THINK\])");
  const std::string answer = thought.replace_all(reply, "");
  if (matches(open_thought, answer)) return {};
  Words words = listed_words(answer, is_cut_off);
  std::erase_if(words, [](const std::string& word) { return word.empty() || !is_phrase(word); });
  return words;
}

}  // namespace lexgrid
