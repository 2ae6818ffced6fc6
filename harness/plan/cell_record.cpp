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

/// Leaves out the context's resources, which may differ by language and have meanings of their own.
std::string digest_generators(const Plan& plan, const Cell& cell) {
  KeyBuilder key("generators");
  for (const std::size_t pass : cell.passes) {
    const Step& context = *plan.passes[pass].context;
    key.add(plan.passes[pass].model->digest).add(context.component->name).add(context.component->version);
    for (const auto& [name, value] : context.parameters.values()) key.add(to_string(value));
  }
  return key.finish();
}

std::map<std::string, std::string> meanings_of(const Plan& plan, const Cell& cell) {
  const Labels& labels = cell.labels;
  const auto& instances = cell.dataset->data.instances;
  const std::string dataset =
      fmt::format("{} in {}", cell.dataset->description, instances.empty() ? "" : instances.front().language);
  const std::string generators = fmt::format("{} with {}", labels.model, labels.context);
  const std::string whole_cell = fmt::format("{} of {} by {} and {} on {} to row {}", labels.candidates, generators,
                                             labels.filter, labels.ranker, dataset, labels.row_limit);

  std::map<std::string, std::string> meanings{
      {dataset, cell.dataset->whole_digest}, {generators, digest_generators(plan, cell)}, {whole_cell, cell.key}};
  for (const Input* input : inputs_of(plan, cell)) {
    if (input != cell.dataset.get()) meanings[input->description] = input->digest;
  }
  // One folder may go by several spellings.
  for (const std::size_t pass : cell.passes) {
    const Input& model = *plan.passes[pass].model;
    if (model.state == Input::State::ready)
      meanings[std::filesystem::absolute(model.path / "").lexically_normal()] = model.digest;
  }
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
