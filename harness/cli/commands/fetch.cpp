#include "datasets/catalogue.h"
#include "harness/cli/command.h"
#include "harness/config/document.h"
#include "harness/plan/plan.h"
#include "harness/plan/planner.h"

namespace lexgrid {
namespace {

std::vector<std::shared_ptr<const Input>> fetch_named(const std::string& name, const Arguments& arguments,
                                                      Reporter& reporter) {
  const InputOptions options{InputOptions::Downloads::latest};
  if (std::filesystem::is_regular_file(find_experiment(name)) || name.ends_with(".yaml") || name.ends_with(".yml")) {
    return make_plan(load_experiment(name, arguments.texts("set"), arguments.has("stand-ins")), options, reporter)
        .inputs;
  }
  Inputs inputs(options, reporter);
  const auto entry = find_in_catalogue(name);
  if (entry && entry->format) return {inputs.dataset({name, {}, *entry->format})};
  if (entry) return {inputs.resource({name}, {})};
  if (name == sample_name) return {inputs.dataset({name, {}, {}})};
  // A name without an owner may be a misspelt dataset as well as a model.
  if (name.find('/') == std::string::npos) {
    auto model = inputs.model({name, HubName::parse(name), name});
    if (model->state == Input::State::ready) return {std::move(model)};
    throw UsageError("{} (as a model: {})", unknown_name("dataset or resource", name, names_of(catalogue())),
                     model->problem);
  }
  return {inputs.model({name, HubName::parse(name), name})};
}

int fetch_all(const Arguments& arguments, Reporter& reporter) {
  int status = 0;
  for (const std::string& name : arguments.operands) {
    for (const auto& input : fetch_named(name, arguments, reporter)) {
      if (input->training) continue;
      if (input->state == Input::State::ready) {
        fmt::print("{}: {}\n", input->description, input->path.empty() ? "built in" : input->path.string());
      } else {
        reporter.note(fmt::format("lexgrid: cannot fetch {}: {}", input->description, input->problem));
        status = 1;
      }
    }
  }
  return status;
}

}  // namespace

Command fetch_command() {
  return {.name = "fetch",
          .operands = "NAME...",
          .least_operands = 1,
          .most_operands = any_number,
          .summary = "Download and check models, datasets, or all that an experiment file needs.",
          .example = "cental/copy",
          .options = {set_option(), stand_ins_option()},
          .run = fetch_all};
}

}  // namespace lexgrid
