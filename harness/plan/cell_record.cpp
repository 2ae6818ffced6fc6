#include "harness/plan/cell_record.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/cache/digest.h"
#include "harness/config/cell_settings.h"
#include "harness/plan/format_json.h"
#include "harness/plan/training_sets.h"
#include "models/masked_model.h"

namespace lexgrid {
namespace {

using Json = nlohmann::ordered_json;

Json describe(const Step& step);

Json describe(const Input& input) {
  Json described{{"input", input.description}};
  if (!input.path.empty()) described["path"] = std::filesystem::absolute(input.path).lexically_normal().string();
  if (input.state != Input::State::ready) return described;
  described["digest"] = input.digest;
  if (input.training_plan) {
    for (const Cell& cell : input.training_plan->plan.cells) described["from"].push_back(describe(*cell.dataset));
  } else if (input.training) {
    described["training"] = describe(*input.training);
  } else {
    described["sha256"] = input.files;
  }
  return described;
}

Json describe(const Step& step) {
  Json parameters = Json::object();
  for (const std::string& name : step.parameters.names()) {
    std::visit(
        [&]<typename Type>(const Type& value) {
          if constexpr (std::is_same_v<Type, Resource>) {
            const auto input = step.resources.find(name);
            parameters[name] = input == step.resources.end() ? Json() : describe(*input->second);
          } else if constexpr (std::is_same_v<Type, FeatureWeights>) {
            for (const auto& [feature, weight] : value) parameters[name][feature] = weight;
          } else {
            parameters[name] = value;
          }
        },
        step.parameters.at(name));
  }
  for (const ParameterSpec& spec : step.component->parameters) {
    if (spec.is_off_by_default && step.parameters.is_default(spec)) parameters.erase(spec.name);
  }
  Json described{{"name", step.component->name}, {"version", step.component->version}, {"parameters", parameters}};
  for (const auto& [request, feature] : step.features) {
    // One without resources of its own has no parameters, or takes them from this step.
    if (!feature->resources.empty()) described["features"][request.name] = describe(*feature);
  }
  return described;
}

Json describe(const Steps& chain) {
  Json steps = Json::array();
  for (const auto& step : chain) steps.push_back(describe(*step));
  return steps;
}

/// Leaves out the context's resources, which may differ by language and are recorded as inputs of their own.
std::string digest_generators(const Plan& plan, const Cell& cell) {
  KeyBuilder key("generators");
  for (const std::size_t pass : cell.passes) {
    const Input& model = *plan.passes[pass].model;
    const Step& generator = plan.passes[pass].generator;
    key.add(model.files.empty() ? "" : model.digest).add(generator.label).add(generator.component->version);
  }
  return key.finish();
}

std::map<std::string, std::string> input_digests_of(const Plan& plan, const Cell& cell) {
  const Labels& labels = cell.labels;
  const std::string generators = fmt::format("{} with {} ({})", labels.model, labels.context, labels.stand_ins);
  std::map<std::string, std::string> digests{{recorded_name(*cell.dataset), cell.dataset->whole_digest},
                                             {generators, digest_generators(plan, cell)}};
  for (const Input* input : inputs_of(plan, cell)) {
    if (input != cell.dataset.get() && !input->description.starts_with("dataset "))
      digests[input->description] = input->digest;
  }
  for (const Step* step : steps_of(plan, cell)) {
    for (const CallerFunction& function : functions_of(*step)) digests["function " + function.name] = function.digest;
  }
  // One folder may go by several spellings.
  for (const std::size_t pass : cell.passes) {
    const Input& model = *plan.passes[pass].model;
    if (model.state == Input::State::ready && !model.path.empty())
      digests[std::filesystem::absolute(model.path / "").lexically_normal()] = model.digest;
  }
  return digests;
}

}  // namespace

std::string recorded_name(const DatasetInput& dataset) {
  return fmt::format("{} in {}", dataset.description, dataset.format.language);
}

Request request_of(const Plan& plan, const Invocation& asker, bool is_whole) {
  Request request{.asker = asker, .is_whole = is_whole};
  request.points.reserve(plan.cells.size());
  for (const Cell& cell : plan.cells) request.points.push_back({cell.labels, cell.contents});
  return request;
}

CellRecord record_of(const Plan& plan, std::size_t place) {
  const Cell& cell = plan.cells[place];
  Json generators = Json::array();
  for (std::size_t i = 0; i < cell.passes.size(); ++i) {
    const Pass& pass = plan.passes[cell.passes[i]];
    generators.push_back(
        {{"label", cell.generator_labels[i]}, {"model", describe(*pass.model)}, {"context", describe(pass.generator)}});
  }

  Json configuration{{"dataset", describe(*cell.dataset)},
                     {"generators", generators},
                     {"candidates", cell.labels.candidates},
                     {"filters", describe(cell.filters)},
                     {"ranker", cell.rankers.size() == 1 ? describe(*cell.rankers.front()) : describe(cell.rankers)},
                     {"post_filters", describe(cell.post_filters)},
                     {"precision", cell.labels.precision},
                     {"model_version", masked_model_version},
                     {"scoring_version", scoring_version}};
  if (cell.training_rows) configuration["training_rows"] = cell.training_rows->digest;
  if (const auto lacks = lacks_of(plan, cell); !lacks.empty()) configuration["lacks"] = lacks;
  configuration["dataset"]["format"] = cell.dataset->format;
  // A path need not be UTF-8.
  CellRecord record{cell.key, cell.labels, place, configuration.dump(-1, ' ', false, Json::error_handler_t::replace),
                    input_digests_of(plan, cell)};
  record.contents = cell.contents;
  record.settings = cell_settings(cell.spec, plan.stand_ins);
  record.input_digests.merge(feature_digests(record.settings));
  if (cell.chosen_on_its_data) record.tags.emplace_back(chosen_on_test_tag);
  for (const std::size_t pass : cell.passes)
    record.missing_rows = std::max(record.missing_rows, plan.passes[pass].missing_rows);
  return record;
}

}  // namespace lexgrid
