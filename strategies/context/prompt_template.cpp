#include "strategies/context/prompt_template.h"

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
  std::vector<std::string> marks;
};

Filled fill(std::string_view text, const Instance& instance, const std::vector<std::string>& marks) {
  const std::map<std::string, std::string> values{{"sentence", instance.sentence},
                                                  {"before", std::string(instance.before())},
                                                  {"target", instance.spelling()},
                                                  {"after", std::string(instance.after())}};
  Filled filled;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool doubled = text.substr(i, 2) == "{{" || text.substr(i, 2) == "}}";
    if (doubled || text[i] != '{') {
      filled.parts.back() += text[doubled ? ++i : i];
      continue;
    }
    const std::size_t end = text.find('}', i);
    if (end == std::string_view::npos)
      throw Error("the template has a {{ that is never closed; write {{{{ for a plain one");
    const std::string_view inside = text.substr(i + 1, end - i - 1);
    const std::string name = lowercase(trim(inside));
    i = end;
    if (values.contains(name)) {
      filled.parts.back() += values.at(name);
    } else if (inside.find('=') != std::string_view::npos) {
      filled.parts.back() += choose(inside, instance.language);
    } else if (std::ranges::count(marks, name) > 0) {
      filled.marks.push_back(name);
      filled.parts.emplace_back();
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
  for (const char* token : {"[sep]", "[mask]", "[cls]", "</s>", "<s>", "<mask>", "<sep>"}) {
    if (lowercase(text).find(token) != std::string::npos)
      throw Error("the model would read {} as plain text; write {{pair}} or {{mask}}", token);
  }
  fill_masked_template(text, any_instance());
}

}  // namespace

std::string fill_template(std::string_view text, const Instance& instance) {
  return fill(text, instance, {}).parts.front();
}

Prompt fill_masked_template(std::string_view text, const Instance& instance) {
  const auto [parts, marks] = fill(text, instance, {"pair", "mask"});
  if (marks == std::vector<std::string>{"mask"}) return {.before_slot = parts[0], .after_slot = parts[1]};
  if (marks != std::vector<std::string>{"pair", "mask"})
    throw Error("a template has one {{mask}}, and at most one {{pair}} before it");
  return {{parts[0]}, Prompt::Joint::pair, parts[1], parts[2]};
}

void check_template(std::string_view text) {
  fill_template(text, any_instance());
}

ParameterSpec template_parameter(std::string name, const std::string& default_text) {
  return {.name = std::move(name),
          .default_value = default_text,
          .help = "With a {mask}, and any of {sentence}, {before}, {target}, {after}, {pair} and {en=or|es=o}.",
          .check_text = check_masked_template,
          .required = default_text.empty()};
}

}  // namespace lexgrid
