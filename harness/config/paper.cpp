#include "harness/config/paper.h"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "core/io/environment.h"
#include "core/text.h"
#include "harness/config/axis_values.h"

namespace lexgrid {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const Node& node) {
  if (node.kind == Node::Kind::scalar) return node.text;
  Json json = node.kind == Node::Kind::list ? Json::array() : Json::object();
  for (const Node& child : node.children) (json.is_array() ? json.emplace_back() : json[child.key]) = to_json(child);
  return json;
}

std::vector<std::string> scalars_of(const Node& node) {
  std::vector<std::string> values;
  for (const Node& item : node.alternatives(node.key)) values.push_back(item.scalar(node.key));
  return values;
}

template <typename Action>
void blaming(const Node& node, const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    throw Error(node.location, "{}: {}", node.key, error.what());
  }
}

void set_key(Presentation& made, const PresentationKey& key, const Node& given) {
  if (key.name == "label" && given.kind == Node::Kind::mapping) {
    for (const Node& entry : given.children) made.spec.style.names.names[entry.key] = entry.scalar("a display name");
    return;
  }
  std::vector<std::string> values;
  if (key.name == "where" && given.kind == Node::Kind::mapping) {
    for (const Node& entry : given.children) {
      for (const std::string& value : scalars_of(entry)) values.push_back(entry.key + '=' + value);
    }
  } else {
    const bool takes_several = key.repeatable || key.value_name == "LIST" || key.value_name == "FIELDS";
    values = takes_several ? scalars_of(given) : std::vector{given.scalar(key.name)};
  }
  if (key.value_name == "FILE") values.front() = given.folder / expand_home(values.front());
  blaming(given, [&] { key.set(made, values); });
}

/// The key that says what a definition is, which comes before its settings.
std::vector<std::string> set_kind(Presentation& made, const Node& definition, bool is_plot) {
  if (is_plot) {
    const Node* kind = definition.find("kind");
    if (kind == nullptr) throw Error(definition.location, "a plot needs a kind, as in {{kind: heatmap}}");
    const std::string& name = kind->scalar("kind");
    made.kind = Presentation::plot;
    blaming(*kind, [&] { made.plot_kind = &plot_kind(name); });
    return {"kind"};
  }
  for (const auto& [key, kind] :
       {std::pair("compare", Presentation::comparison), std::pair("breakdown", Presentation::breakdown)}) {
    if (const Node* runs = definition.find(key)) {
      made.kind = kind;
      made.runs = scalars_of(*runs);
      return {key};
    }
  }
  return {"compare", "breakdown"};
}

void select_experiment(Presentation& made, const std::string& experiment) {
  const auto names_one = [](const Condition& condition) { return condition.field.label == "experiment"; };
  if (experiment.empty() || std::ranges::any_of(made.selection.conditions, names_one)) return;
  made.selection.add({{"experiment"}, {experiment}});
}

Presentation parse_definition(const Node& definition, bool is_plot, const std::string& experiment) {
  const std::string& name = definition.key;
  const auto is_plain = [](char32_t sign) { return is_letter(sign) || is_digit(sign) || sign == '-' || sign == '_'; };
  if (name.empty() || !std::ranges::all_of(to_code_points(name), is_plain)) {
    throw Error(definition.location, "'{}' names a file, so it may hold letters, digits, - and _ alone", name);
  }
  Presentation made{.name = name};
  std::vector<std::string> allowed = set_kind(made, definition, is_plot);
  for (const PresentationKey& key : presentation_keys()) {
    if ((key.kinds & made.kind) != 0) allowed.push_back(key.name);
  }
  definition.entries(name, allowed);
  for (const PresentationKey& key : presentation_keys()) {
    if (const Node* given = definition.find(key.name)) set_key(made, key, *given);
  }
  select_experiment(made, experiment);
  for (Condition& condition : made.selection.conditions) condition.is_defined = true;
  blaming(definition, [&] { completed(made); });
  return made;
}

}  // namespace

Paper parse_paper(const Node& document, const std::string& experiment) {
  Paper paper;
  Json definitions{{"name", experiment}};
  std::set<std::string> names;
  for (const std::string section : {"tables", "plots"}) {
    const Node* listed = document.find(section);
    if (listed == nullptr) continue;
    definitions[section] = to_json(*listed);
    for (const Node& definition : listed->entries(section)) {
      if (!names.insert(definition.key).second)
        throw Error(definition.location, "'{}' names a table too", definition.key);
      paper.items.push_back(parse_definition(definition, section == "plots", experiment));
    }
  }
  select_experiment(paper.plain_table, experiment);
  if (const Node* metrics = document.find("metrics")) {
    definitions["metrics"] = to_json(*metrics);
    paper.plain_table.spec.metrics = parse_metric_list(*metrics);
  }
  paper.definitions = definitions.dump();
  return paper;
}

Paper stored_paper(const std::string& definitions, const std::string& file) {
  const Node document = parse_yaml(definitions, {file}, {});
  const Node* name = document.find("name");
  return parse_paper(document, name == nullptr ? "" : name->text);
}

}  // namespace lexgrid
