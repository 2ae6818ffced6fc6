#include "results/selection/display_names.h"

#include <fmt/format.h>

#include "core/suggest.h"
#include "core/text.h"

namespace lexgrid {

const std::string* DisplayNames::find(const std::string& text) const {
  if (looked_up && !text.empty()) looked_up->insert(text);
  const std::string* fallback = shared ? shared->find(text) : nullptr;
  const auto found = names.find(text);
  return found == names.end() ? fallback : &found->second;
}

std::string DisplayNames::of(const std::string& text) const {
  const std::string* name = find(text);
  return name == nullptr ? text : *name;
}

std::string DisplayNames::of(const StoredRun& run, const Field& field, std::span<const Field> apart) const {
  std::string value = value_of(run, field, apart);
  if (names.empty() && !shared && !short_names) return value;
  for (const std::string& text : {value, label_of(run, field, apart)}) {
    if (const std::string* name = find(text)) return *name;
  }
  const Renaming rename = [&](const std::string& name) { return of(name); };
  return short_names ? of(short_names->of(run, field, apart, rename)) : value_of(run, field, apart, rename);
}

std::string DisplayNames::heading(const std::string& word) const {
  return short_names && find(word) == nullptr ? of(capitalize(word)) : of(word);
}

std::string DisplayNames::heading(const Field& field) const {
  if (!short_names || find(field.name()) != nullptr) return of(field.name());
  return heading(field.label == "name" ? "system" : parameter_title(field.name()));
}

std::map<std::string, std::string> DisplayNames::unmatched() const {
  std::map<std::string, std::string> messages;
  if (!looked_up) return messages;
  for (const auto& [text, name] : names) {
    if (looked_up->contains(text)) continue;
    // A component's name without its parameters is too far from its label for an edit distance to find it.
    const auto longer = looked_up->lower_bound(text);
    const bool is_start = longer != looked_up->end() && longer->starts_with(text);
    messages.emplace(
        text,
        fmt::format("no label becomes '{}': {}", name,
                    is_start ? fmt::format("unknown label '{}'; did you mean '{}'?", text, *longer)
                             : abbreviate(unknown_name("label", text, {looked_up->begin(), looked_up->end()}), 400)));
  }
  return messages;
}

}  // namespace lexgrid
