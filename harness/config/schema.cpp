#include "harness/config/schema.h"

#include <nlohmann/json.hpp>

#include "core/suggest.h"
#include "datasets/catalogue.h"
#include "harness/config/axis_values.h"
#include "harness/config/column_choice.h"
#include "harness/config/keys.h"
#include "harness/config/sweep.h"
#include "strategies/registries.h"
#include "training/trainers.h"

namespace lexgrid {
namespace {

using nlohmann::json;

json any_of(const std::vector<json>& schemas) {
  return {{"anyOf", schemas}};
}

json list_of(const json& item) {
  return {{"type", "array"}, {"items", item}};
}

json reference(const std::string& name) {
  return {{"$ref", "#/definitions/" + name}};
}

json mapping_of(const json& properties) {
  return {{"type", "object"}, {"properties", properties}, {"additionalProperties", false}};
}

/// One value, a list of them, or what a search draws from.
json swept(const json& value) {
  const json one = any_of({value, reference("drawn")});
  return any_of({one, list_of(one)});
}

json parameters_of(const std::vector<ParameterSpec>& specs);

json value_of(const ParameterSpec& spec) {
  const ParameterValue& usual = spec.default_value;
  if (std::holds_alternative<bool>(usual)) return {{"type", "boolean"}};
  if (std::holds_alternative<std::int64_t>(usual) || std::holds_alternative<double>(usual))
    return {{"type", std::holds_alternative<double>(usual) ? "number" : "integer"},
            {"minimum", spec.least},
            {"maximum", spec.most}};
  if (std::holds_alternative<FeatureWeights>(usual))
    return {{"type", "object"}, {"additionalProperties", swept({{"type", "number"}})}};
  if (!spec.choices.empty()) return {{"enum", spec.choices}};
  const json text{{"type", json::array({"string", "number"})}};
  const json columns = any_of({text, list_of(text)});
  if (takes_text_file(spec))
    return any_of({text, mapping_of({{"path", text}, {"encoding", text}, {"columns", columns}})});
  if (spec.name == "columns") {
    json keys;
    for (const std::string& key : column_keys().names) keys[key] = columns;
    return mapping_of(keys);
  }
  return spec.resource.trainer.empty() ? text : any_of({text, reference(spec.resource.trainer)});
}

json parameters_of(const std::vector<ParameterSpec>& specs) {
  json schema = mapping_of(json::object());
  for (const ParameterSpec& spec : specs) {
    (schema["properties"][spec.name] = swept(value_of(spec)))["description"] = spec.help;
    if (spec.required) schema["required"].push_back(spec.name);
  }
  return schema;
}

template <typename Interface>
json component_of(const Registry<Interface>& registry) {
  json with_parameters = mapping_of(json::object());
  with_parameters["maxProperties"] = 1;
  for (const ComponentInfo& component : registry.components) {
    json& own = with_parameters["properties"][component.name] = parameters_of(component.parameters);
    own["description"] = component.help;
    own["properties"]["name"] = {{"type", json::array({"string", "number"})},
                                 {"description", "What tables and plots call it."}};
  }
  return any_of({{{"enum", names_of(registry.components)}}, with_parameters});
}

json with_help(json properties, const DeclaredKeys& keys) {
  for (std::size_t i = 0; i < keys.names.size(); ++i) properties[keys.names[i]]["description"] = keys.help[i];
  return properties;
}

json axes() {
  const json text{{"type", "string"}};
  const json filter = swept(swept(reference("filter")));
  return mapping_of(
      with_help({{"dataset", swept(any_of({{{"enum", dataset_names()}}, parameters_of(dataset_parameters())}))},
                 {"model", swept(any_of({text, reference("generator"), parameters_of(lists_parameters())}))},
                 {"context", swept(reference("context"))},
                 {"pool", swept(text)},
                 {"filter", filter},
                 {"post_filter", filter},
                 {"ranker", swept(swept(reference("ranker")))},
                 {"candidates", swept({{"type", "integer"}, {"minimum", 1}, {"maximum", max_candidates}})},
                 {"precision", swept({{"enum", precision_names()}})}},
                axis_keys()));
}

}  // namespace

std::string experiment_schema() {
  json keys;
  keys["grid"] = reference("axes");
  keys["paired"] = swept(reference("axes"));
  keys["pools"] = {{"type", "object"}, {"additionalProperties", swept(reference("axes"))}};
  keys["features"] = {{"type", "object"}, {"additionalProperties", reference("feature")}};

  json schema = mapping_of(with_help(keys, top_keys()));
  schema["$schema"] = "http://json-schema.org/draft-07/schema#";
  schema["title"] = "A lexgrid experiment";
  const json numbers = list_of({{"type", "number"}});
  json& definitions = schema["definitions"] = {
      {"axes", axes()},
      {"drawn", mapping_of({{"range", numbers}, {"log_range", numbers}, {"choice", {{"type", "array"}}}})},
      {"generator", component_of(generators())},
      {"context", component_of(contexts())},
      {"feature", component_of(features())},
      {"filter", component_of(filters())},
      {"ranker", component_of(rankers())}};
  for (const ComponentInfo& trainer : trainers().components)
    definitions[trainer.name] = parameters_of(trainer.parameters);
  return schema.dump(1) + '\n';
}

}  // namespace lexgrid
