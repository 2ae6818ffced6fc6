#include "harness/plan/cell_record.h"

#include <nlohmann/json.hpp>

#include "core/digest.h"
#include "models/masked_model.h"

namespace lexgrid {
namespace {

using Json = nlohmann::ordered_json;

Json describe(const Input& input) {
  Json described{{"input", input.description}};
  if (input.state != Input::State::ready) return described;
  if (!input.path.empty()) described["path"] = std::filesystem::absolute(input.path).lexically_normal().string();
  described["digest"] = input.digest;
  described["sha256"] = input.files;
  return described;
}

Json describe(const Step& step) {
  Json parameters = Json::object();
  for (const auto& parameter : step.parameters.values()) {
    std::visit(
        [&]<typename Type>(const Type& value) {
          if constexpr (std::is_same_v<Type, Resource>) {
            parameters[parameter.first] = describe(*step.resources.at(parameter.first));
          } else {
            parameters[parameter.first] = value;
          }
        },
        parameter.second);
  }
  return {{"name", step.component->name}, {"version", step.component->version}, {"parameters", parameters}};
}

std::map<std::string, std::string> meanings_of(const Plan& plan, const Cell& cell) {
  const Labels& labels = cell.labels;
  const std::string dataset = fmt::format("{} to row {}", cell.dataset->description, labels.row_limit);
  const std::string source = fmt::format("{} with {} on {}", labels.model, labels.context, dataset);
  KeyBuilder passes("passes");
  for (const std::size_t pass : cell.passes) passes.add(plan.passes[pass].key);

  std::map<std::string, std::string> meanings{
      {source, passes.finish()},
      {fmt::format("{} of {} by {} and {}", labels.candidates, source, labels.filter, labels.ranker), cell.key}};
  for (const Input* input : inputs_of(plan, cell))
    meanings[input == cell.dataset.get() ? dataset : input->description] = input->digest;
  return meanings;
}

}  // namespace

CellRecord record_of(const Plan& plan, std::size_t place) {
  const Cell& cell = plan.cells[place];
  Json generators = Json::array();
  for (const std::size_t pass : cell.passes) {
    generators.push_back(
        {{"model", describe(*plan.passes[pass].model)}, {"context", describe(*plan.passes[pass].context)}});
  }
  Json filters = Json::array();
  for (const auto& filter : cell.filters) filters.push_back(describe(*filter));

  const Json configuration{{"dataset", describe(*cell.dataset)},    {"generators", generators},
                           {"candidates", cell.labels.candidates},  {"filters", filters},
                           {"ranker", describe(*cell.ranker)},      {"precision", network_precision},
                           {"model_version", masked_model_version}, {"scoring_version", scoring_version}};
  // A path need not be UTF-8.
  return {cell.key, cell.labels, place, configuration.dump(-1, ' ', false, Json::error_handler_t::replace),
          meanings_of(plan, cell)};
}

}  // namespace lexgrid
