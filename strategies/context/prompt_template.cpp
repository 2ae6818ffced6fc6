#include "strategies/context/prompt_template.h"

#include <algorithm>
#include <optional>

#include "core/error.h"
#include "core/suggest.h"
#include "core/text.h"

namespace lexgrid {
namespace {

/// With no language, any choice will do.
std::string choose(std::string_view choices, const std::string& language) {
  std::optional<std::string> chosen;
  for (const std::string_view choice : split(choices, '|')) {
    const std::size_t equals = choice.find('=');
    if (equals == std::string_view::npos)
      throw Error("write {{{}}} as {{en=or|es=o}}, with a language in each choice", choices);
    if (language.empty() || lowercase(trim(choice.substr(0, equals))) == language) chosen = choice.substr(equals + 1);
  }
  if (!chosen) throw Error("the template's {{{}}} has no choice for the language '{}'", choices, language);
  return *chosen;
}

struct Filled {
  /// The text around the marks.
  std::vector<std::string> parts{""};
  /// For each part, the ranges that come from the template and not from the instance.
  std::vector<std::vector<Span>> own{{}};
  std::vector<std::string> marks;

  void add_own(std::string_view text) {
    std::vector<Span>& ranges = own.back();
    const std::size_t start = parts.back().size();
    if (ranges.empty() || ranges.back().end != start) ranges.push_back({start, start});
    ranges.back().end = parts.back().append(text).size();
  }
};

/// Empty for a name that stands for no part of an instance.
std::optional<std::string> part_of(const Instance& instance, const std::string& name) {
  if (name == "sentence") return instance.sentence;
  if (name == "target") return instance.span ? instance.spelling() : instance.target;
  if (name == "before") return std::string(instance.before());
  if (name == "after") return std::string(instance.after());
  return std::nullopt;
}

Filled fill(std::string_view text, const Instance& instance, const std::vector<std::string>& marks) {
  Filled filled;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool doubled = text.substr(i, 2) == "{{" || text.substr(i, 2) == "}}";
    if (doubled || text[i] != '{') {
      filled.add_own(text.substr(doubled ? ++i : i, 1));
      continue;
    }
    const std::size_t end = text.find('}', i);
    if (end == std::string_view::npos)
      throw Error("the template has a {{ that is never closed; write {{{{ for a plain one");
    const std::string_view inside = text.substr(i + 1, end - i - 1);
    const std::string name = lowercase(trim(inside));
    i = end;
    if (const auto part = part_of(instance, name)) {
      filled.parts.back() += *part;
    } else if (inside.find('=') != std::string_view::npos) {
      filled.add_own(choose(inside, instance.language));
    } else if (std::ranges::count(marks, name) > 0) {
      filled.marks.push_back(name);
      filled.parts.emplace_back();
      filled.own.emplace_back();
    } else {
      std::vector<std::string> known{"sentence", "before", "target", "after"};
      known.insert(known.end(), marks.begin(), marks.end());
      throw Error("{}", unknown_name("placeholder", name, known));
    }
  }
  return filled;
}

Instance any_instance() {
  return {.span = Span{}};
}

void check_masked_template(const std::string& text) {
  for (const char* token : {"[mask]", "<mask>"}) {
    if (lowercase(text).find(token) != std::string::npos) throw Error("write {{mask}} for {}", token);
  }
  fill_masked_template(text, any_instance());
}

}  // namespace

std::string fill_template(std::string_view text, const Instance& instance) {
  return fill(text, instance, {}).parts.front();
}

Prompt fill_masked_template(std::string_view text, const Instance& instance) {
  const auto [parts, own, marks] = fill(text, instance, {"pair", "mask"});
  const bool is_pair = marks == std::vector<std::string>{"pair", "mask"};
  if (!is_pair && marks != std::vector<std::string>{"mask"})
    throw Error("a template has one {{mask}}, and at most one {{pair}} before it");
  const std::size_t before = is_pair ? 1 : 0;
  Prompt prompt{.before_slot = parts[before],
                .after_slot = parts.back(),
                .replaced = instance.spelling(),
                .language = instance.language,
                .markup = {{}, own[before], own.back()}};
  if (is_pair) {
    prompt.context = {parts.front()};
    prompt.joint = Prompt::Joint::pair;
    prompt.markup.context = own.front();
  }
  return prompt;
}

bool template_ends_at_slot(std::string_view text) {
  const Prompt prompt = fill_masked_template(text, {.sentence = "abc", .span = Span{1, 2}});
  return prompt.context.empty() && trim(prompt.after_slot).empty();
}

bool template_continues_sentence(std::string_view text) {
  // No template ends with these control characters by itself.
  return fill_masked_template(text, {.sentence = "\1\2\3", .span = Span{1, 2}}).before_slot.ends_with('\1');
}

bool template_needs_span(std::string_view text) {
  const auto with_target_at = [&](std::size_t place) {
    return fill_template(text, {.sentence = "ab", .span = Span{place, place}});
  };
  return with_target_at(0) != with_target_at(1);
}

void check_template(std::string_view text) {
  fill_template(text, any_instance());
}

ParameterSpec template_parameter(std::string name, const std::string& default_text) {
  return {
      .name = std::move(name),
      .default_value = default_text,
      .help =
          "The prompt. It has a {mask}, and may have {sentence}, {before}, {target}, {after}, {pair} and {en=or|es=o}.",
      .check_text = check_masked_template,
      .required = default_text.empty()};
}

Instance within_window(const Instance& instance, std::size_t words) {
  if (words == 0) return instance;
  std::string_view before = instance.before();
  std::string_view after = instance.after();
  if (const auto left = split_at_spaces(before); left.size() > words)
    before = {left[left.size() - words].begin(), before.end()};
  if (const auto right = split_at_spaces(after); right.size() > words) after = {after.begin(), right[words - 1].end()};
  const std::string spelling = instance.spelling();
  return {instance.language, fmt::format("{}{}{}", before, spelling, after), instance.target,
          Span{before.size(), before.size() + spelling.size()}};
}

ParameterSpec window_parameter() {
  return {.name = "window",
          .default_value = 0,
          .help = "Keep only this many words on either side of the target. 0 keeps all.",
          .is_off_by_default = true};
}

}  // namespace lexgrid
