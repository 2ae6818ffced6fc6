#include "harness/config/paper.h"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/io/environment.h"
#include "core/text.h"
#include "harness/config/axis_values.h"
#include "harness/config/keys.h"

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

/// A mapping among the systems is a group of them.
void add_systems(TableSpec& spec, const Node& given, const std::string& group) {
  for (const Node& entry : given.children) {
    if (entry.kind == Node::Kind::mapping && group.empty()) {
      add_systems(spec, entry, entry.key);
      continue;
    }
    const std::string& reference = entry.scalar("a system's runs");
    blaming(entry, [&] { spec.systems.push_back(NamedSystem::parse(entry.key, reference)); });
    spec.systems.back().group = group;
  }
}

void set_labels(Presentation& made, const PresentationKey& key, const Node& given) {
  for (const Node& item : given.alternatives(key.name)) {
    if (item.kind != Node::Kind::mapping) {
      const std::string& text = item.scalar(key.name);
      blaming(given, [&] { key.set(made, {&text, 1}); });
    }
    for (const Node& entry : item.children) made.spec.style.names.names[entry.key] = entry.scalar("a display name");
  }
}

void set_key(Presentation& made, const PresentationKey& key, const Node& given) {
  if (key.name == "label") return set_labels(made, key, given);
  if (key.name == "systems" && given.kind == Node::Kind::mapping) return add_systems(made.spec, given, "");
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

/// Sets those of the mapping's keys that the presentation's kind takes.
void set_keys(Presentation& made, const Node& mapping) {
  for (const PresentationKey& key : presentation_keys()) {
    const Node* given = mapping.find(key.name);
    if (given != nullptr && (key.kinds & made.kind) != 0) set_key(made, key, *given);
  }
}

/// Returns the display names of the file's style, which are taken out of it.
std::shared_ptr<const DisplayNames> take_shared_names(Node& style) {
  style.entries("style", style_keys());
  Presentation all;
  for (const Presentation::Kind kind : {Presentation::table, Presentation::plot}) {
    all.kind = kind;
    set_keys(all, style);
  }
  if (!all.placing.label.empty())
    throw Error(style.location, "'{}' is no display name; write OLD: NEW", all.placing.label);
  style.erase("label");
  all.spec.style.names.looked_up = std::make_shared<std::set<std::string>>();
  return std::make_shared<const DisplayNames>(std::move(all.spec.style.names));
}

void replace_models(Node& node, const Node& stand_ins, bool is_model) {
  for (Node& child : node.children)
    replace_models(child, stand_ins, is_model || child.key == "model" || child.key == "model!");
  std::vector<std::string> conditions = split_argument(node.text, ',');
  for (std::string& condition : conditions) {
    const std::size_t value = trim(condition).starts_with("model") ? condition.find('=') + 1 : 0;
    const Node* stand_in = stand_ins.find(trim(std::string_view(condition).substr(value)));
    if (stand_in != nullptr && (is_model || value > 0)) condition = condition.substr(0, value) + stand_in->text;
  }
  node.text = fmt::to_string(fmt::join(conditions, ","));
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
  if (definition.find("dev") != nullptr || definition.find("folds") != nullptr) {
    made.kind = Presentation::choice;
    return {};
  }
  return {"compare", "breakdown", "dev", "folds"};
}

void select_experiment(Presentation& made, const std::string& experiment) {
  const auto names_one = [](const Condition& condition) { return condition.field.label == "experiment"; };
  if (experiment.empty() || std::ranges::any_of(made.selection.conditions, names_one)) return;
  made.selection.add({.field = {"experiment"}, .values = {experiment}, .is_implied = true});
}

Presentation parse_definition(const Node& definition, bool is_plot, const Paper& paper, const std::string& experiment) {
  const std::string& name = definition.key;
  const auto is_plain = [](char32_t sign) { return is_letter(sign) || is_digit(sign) || sign == '-' || sign == '_'; };
  if (name.empty() || !std::ranges::all_of(to_code_points(name), is_plain)) {
    throw Error(definition.location, "'{}' names a file, so it may hold letters, digits, - and _ alone", name);
  }
  if (name == macros_name) throw Error(definition.location, "'{}' is the name of the file of macros", name);
  Presentation made{.name = name, .name_numbers = paper.plain_table.name_numbers};
  made.spec.style.names.shared = paper.plain_table.spec.style.names.shared;
  std::vector<std::string> allowed = set_kind(made, definition, is_plot);
  for (const PresentationKey& key : presentation_keys()) {
    if ((key.kinds & made.kind) != 0) allowed.push_back(key.name);
  }
  definition.entries(name, allowed);
  set_keys(made, paper.style);
  set_keys(made, definition);
  select_experiment(made, experiment);
  for (Condition& condition : made.selection.conditions) condition.is_defined = true;
  blaming(definition, [&] { completed(made); });
  return made;
}

}  // namespace

Presentation Paper::plain(Presentation::Kind kind) const {
  Presentation made{.kind = kind, .selection = plain_table.selection};
  made.spec.style.names.shared = plain_table.spec.style.names.shared;
  set_keys(made, style);
  return made;
}

void apply_stand_ins(Node& document) {
  const Node* listed = document.find("stand_ins");
  if (listed == nullptr) return;
  for (Node& section : document.children) {
    if (section.key == "tables" || section.key == "plots") replace_models(section, *listed, false);
  }
}

Paper parse_paper(const Node& document, const std::string& experiment) {
  Paper paper;
  Json definitions{{"name", experiment}};
  if (const Node* style = document.find("style")) {
    definitions["style"] = to_json(paper.style = *style);
    paper.plain_table.spec.style.names.shared = take_shared_names(paper.style);
    set_keys(paper.plain_table, paper.style);
  }
  std::set<std::string> names;
  for (const std::string section : {"tables", "plots"}) {
    const Node* listed = document.find(section);
    if (listed == nullptr) continue;
    definitions[section] = to_json(*listed);
    for (const Node& definition : listed->entries(section)) {
      if (!names.insert(definition.key).second)
        throw Error(definition.location, "'{}' names a table too", definition.key);
      paper.items.push_back(parse_definition(definition, section == "plots", paper, experiment));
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
