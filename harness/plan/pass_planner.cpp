#include "harness/plan/pass_planner.h"

#include <algorithm>

#include "datasets/submission.h"
#include "harness/plan/remembered.h"
#include "lexicon/vectors/word_vectors.h"
#include "models/model_folder.h"
#include "strategies/generation/causal.h"
#include "strategies/generation/lists.h"
#include "strategies/generation/masked.h"
#include "strategies/registries.h"

namespace lexgrid {
namespace {

void use_component(const ModelSpec& model, Pass& pass) {
  const Step& step = pass.generator;
  pass.label = model.label;
  pass.stage = "generating by " + step.component->name;
  pass.model = std::make_shared<const Input>(Input{
      .name = step.label,
      .description = fmt::format("generator {} in {}, {}", step.label, pass.dataset->format.language, step.precision),
      .digest = step.key});
  for (const auto& [name, input] : step.resources) pass.weights.push_back(input->digest);
  pass.scores_with_network = step.runs_network;
  pass.is_cacheable = std::ranges::all_of(functions_of(step), &CallerFunction::is_cached);
  pass.make = [step](Runtime& runtime) {
    return generators().at(step.component->name).make(step.parameters, runtime.at_precision(step.precision));
  };
}

/// The models that are given the same context share it, with all that it has prepared.
ContextStrategy& shared_context(const Step& step, Runtime& runtime) {
  auto& context = runtime.shared<std::unique_ptr<ContextStrategy>>("context " + step.key);
  if (!context)
    context = contexts().at(step.component->name).make(step.parameters, runtime.at_precision(step.precision));
  return *context;
}

void use_causal_model(const std::string& precision, Pass& pass) {
  Step& step = pass.generator;
  const auto ends_at_slot = step.component->ends_at_slot;
  if (step.problem.empty() && (ends_at_slot == nullptr || !ends_at_slot(step.parameters))) {
    step.problem = fmt::format(
        "{} is a causal model, so its context must be one text that ends at the slot, such as "
        "{{template: {{text: \"{{sentence}} In simpler words: {{before}}{{mask}}\"}}}}",
        pass.model->name);
  }
  pass.make = [context = step, weights = resource_of(pass.model, pass.dataset->format.language),
               precision](Runtime& runtime) {
    return std::make_unique<CausalGenerator>(CausalModel(runtime.at_precision(precision), weights, context.key),
                                             shared_context(context, runtime));
  };
  step.key = KeyBuilder(step.key).add(causal_model_version).finish();
  pass.pays_for_depth = true;
}

/// It is only a warning, since such a baseline may be meant.
void warn_of_language(const Input& model, const std::string& language, Reporter& reporter) {
  try {
    remembered_check(KeyBuilder("language").add(model.digest).add(language).finish(),
                     [&] { check_word_vectors(model.path, language); });
  } catch (const Error&) {
    reporter.warn(fmt::format("{} seems to be a model of another language than '{}'", model.name, language));
  }
}

}  // namespace

std::size_t PassPlanner::add(const ModelSpec& model, const std::shared_ptr<const Step>& step, const CellSpec& spec,
                             const std::shared_ptr<const DatasetInput>& dataset) {
  const auto [known, is_new] = places_by_request_.try_emplace({step.get(), dataset.get(), model.label, spec.precision});
  if (is_new) known->second = find_or_add(model, {.dataset = dataset, .generator = *step}, spec);
  Pass& pass = passes_[known->second];
  pass.candidates = std::max(pass.candidates, spec.candidates);
  return known->second;
}

std::size_t PassPlanner::find_or_add(const ModelSpec& model, Pass pass, const CellSpec& spec) {
  const auto lists = model.lists ? inputs_.lists(model.label, *model.lists) : nullptr;
  pass.label = fmt::format("{}, {}", model.label, pass.generator.label);
  if (lists) {
    pass.model = lists;
  } else if (model.generator) {
    use_component(model, pass);
  } else {
    use_network(model, spec.precision, pass);
  }
  const DatasetInput& dataset = *pass.dataset;
  const std::string& precision = pass.generator.precision;
  pass.label += fmt::format(", on {}{}", dataset.name, precision == full_precision ? "" : " in " + precision);
  pass.method = KeyBuilder("masked model pass")
                    .add(masked_model_version)
                    .add(precision)
                    .add(pass.model->digest)
                    .add(pass.generator.key)
                    .finish();
  pass.key = KeyBuilder(pass.method)
                 .add(dataset.state == Input::State::ready ? dataset.instances_digest : dataset.digest)
                 .finish();
  pass.generator.key = pass.method;

  const auto [place, is_new] = places_by_key_.emplace(pass.key, passes_.size());
  if (is_new && lists) use_lists(*lists, pass);
  if (is_new) passes_.push_back(std::move(pass));
  return place->second;
}

void PassPlanner::use_network(const ModelSpec& model, const std::string& precision, Pass& pass) {
  pass.model = inputs_.model(model);
  if (pass.model->state == Input::State::ready && model_kind(pass.model->path) == ModelKind::causal) {
    use_causal_model(precision, pass);
  } else {
    use_masked_model(precision, pass);
  }
  pass.stage = fmt::format("passes of {} in {}", pass.model->name, precision);
  pass.weights = {pass.model->digest};
  pass.generator.runs_network = true;
  pass.generator.precision = precision;
  pass.generator.needs_span = true;
}

void PassPlanner::use_masked_model(const std::string& precision, Pass& pass) {
  const std::string& language = pass.dataset->format.language;
  const auto input = pass.model = inputs_.checked(
      pass.model, {.kind = ResourceSpec::Kind::masked_model, .check = check_output_head}, "the grid's model", "");
  if (input->state == Input::State::ready && checked_languages_.emplace(input->digest, language).second)
    warn_of_language(*input, language, reporter_);
  pass.make = [context = pass.generator, weights = resource_of(input, language), precision](Runtime& runtime) {
    return std::make_unique<MaskedGenerator>(MaskedModel(runtime.at_precision(precision), weights),
                                             shared_context(context, runtime));
  };
  pass.generator.masked_models.insert(pass.generator.masked_models.begin(), input.get());
}

void PassPlanner::use_lists(const ListsInput& lists, Pass& pass) {
  const DatasetInput& dataset = *pass.dataset;
  pass.is_computed = false;
  pass.generator.needs_span = false;
  pass.generator.key = pass.key;  // Each dataset has lists of its own.
  if (lists.state != Input::State::ready || dataset.state != Input::State::ready) return;
  // One file may serve several datasets.
  const PairingOptions options{dataset.name, lists.path.string(), lists.allows_missing,
                               true,         "'missing: empty'",  dataset.row_limit};
  Reporter quiet;
  try {
    const auto paired = dataset.row_limit > 0 ? pair_with_gold(dataset.uncut, lists.rows, options, quiet)
                                              : pair_with_gold(dataset.data, lists.rows, options, reporter_);
    pass.missing_rows = count_missing(paired, options);
    std::vector<std::vector<std::string>> words(paired.size());
    for (const Prediction& row : paired) words[row.instance] = row.words;
    pass.make = [words = std::move(words)](Runtime& /*runtime*/) { return std::make_unique<ListsGenerator>(words); };
  } catch (const Error& error) {
    pass.generator.label = lists.description;
    pass.generator.location = {};
    pass.generator.problem = error.what();
  }
}

}  // namespace lexgrid
