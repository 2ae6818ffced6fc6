#include "tests/support/fixtures.h"

#include <iostream>

#include <nlohmann/json.hpp>

#include "core/cache/digest.h"
#include "core/io/environment.h"
#include "core/io/files.h"
#include "datasets/catalogue.h"
#include "models/model_folder.h"
#include "strategies/registries.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

void run_script(const std::string& script, const std::string& arguments) {
  const Finished finished = shell(
      fmt::format("{} {} {}", shell_word(python_program()), shell_word(source_folder() / "tools" / script), arguments));
  if (finished.status != 0) throw Error("{} failed: {}", script, finished.errors);
}

nlohmann::json ask(const std::string& script, const std::string& question, const nlohmann::json& request) {
  const TemporaryFolder folder;
  run_script(script, fmt::format("{} {} {}", question, shell_word(folder.write("request", request.dump())),
                                 shell_word(folder / "answer")));
  return nlohmann::json::parse(contents_of(folder / "answer"));
}

template <typename Fetch>
fs::path from_hub(const std::string& name, const Fetch& fetch) {
  try {
    const Hub hub = Hub::from_environment();
    if (const auto cached = cached_model(hub, {name})) return *cached;
    return fetch(hub, HubName{name});
  } catch (const Error& error) {
    std::cerr << error.what() << '\n';
    return {};
  }
}

}  // namespace

bool in_ci() {
  return environment_variable("CI").has_value();
}

std::string python_program() {
  return environment_variable("LEXGRID_PYTHON").value_or(source_folder() / ".toolchain/python/bin/python3");
}

bool has_python() {
  return shell(shell_word(python_program()) + " -c 'import tokenizers'").status == 0;
}

fs::path source_folder() {
  return SOURCE_FOLDER;
}

fs::path built_program(const std::string& name) {
  return fs::path(BUILD_FOLDER) / "bin" / name;
}

fs::path public_data() {
  const char* usual = fs::exists(source_folder() / "test-data") ? "test-data/data" : "../shared/data";
  return source_folder() / folder_from_environment("LEXGRID_DATA", usual);
}

fs::path public_entry(const std::string& name) {
  return public_data() / find_in_catalogue(name).value_or(CatalogueEntry{}).local_path;
}

Dataset public_dataset(const std::string& name) {
  const ScopedVariable for_wordnet("LEXGRID_DATA", public_data());
  Reporter quiet;
  const auto format = find_in_catalogue(name).value_or(CatalogueEntry{}).format;
  return read_dataset(public_entry(name), format.value_or(DatasetFormat{}), quiet);
}

Dataset sample_dataset() {
  Reporter quiet;
  return parse_dataset(sample_text(), "sample", {"en"}, quiet);
}

fs::path tiny_model(const std::string& name) {
  const std::string script = "make_tiny_models.py";
  const fs::path home = fs::path(BUILD_FOLDER) / "tests";
  const std::string inputs = contents_of(source_folder() / "tools" / script) +
                             contents_of(source_folder() / "tools/tiny_tokenizers.py") +
                             contents_of(source_folder() / "tools/environment.yml") + std::string(sample_text());
  const fs::path folder = home / ("tiny-" + sha256(inputs).substr(0, 8));
  const File lock(home / "tiny.lock", File::Mode::append);
  lock.lock();
  if (!fs::exists(folder)) {
    const fs::path unfinished = home / "tiny-unfinished";
    run_script(script, shell_word(source_folder() / "datasets/sample_en.tsv") + ' ' + shell_word(unfinished));
    fs::rename(unfinished, folder);
  }
  return folder / name;
}

fs::path hub_model(const std::string& name) {
  return from_hub(name, [](const Hub& hub, const HubName& model) {
    Reporter quiet;
    return fetch_model(hub, model, quiet);
  });
}

fs::path hub_tokenizer(const std::string& name) {
  return from_hub(name, [](const Hub& hub, const HubName& model) {
    Reporter quiet;
    fs::path snapshot = hub.resolve(model, config_file);
    for (const char* file : {config_file, tokenizer_file, tokenizer_config_file})
      hub.fetch(model, snapshot, file, quiet);
    return snapshot;
  });
}

std::vector<Prompt> all_prompts(const Instance& instance) {
  Reporter quiet;
  Runtime runtime({}, {}, quiet);
  const auto prompt = [&](const std::string& name, bool separator) {
    const auto& context = contexts().at(name);
    Parameters parameters(context.parameters);
    if (separator) parameters.set("separator", true);
    return context.make(parameters, runtime)->prompt(instance);
  };
  return {prompt("none", false), prompt("copy", false), prompt("copy", true), prompt("sentence_pair", false)};
}

nlohmann::json ask_reference(const std::string& question, const std::vector<fs::path>& models,
                             const std::vector<Instance>& instances) {
  nlohmann::json request{{"models", models}};
  for (const Instance& instance : instances) {
    request["instances"].push_back(
        {{"sentence", instance.sentence}, {"before", instance.before()}, {"after", instance.after()}});
  }
  return ask("reference.py", question, request);
}

nlohmann::json ask_feature_reference(const std::string& question, const nlohmann::json& request) {
  return ask("feature_reference.py", question, request);
}

nlohmann::json ask_writer_reference(const std::string& question, const nlohmann::json& request) {
  return ask("writer_reference.py", question, request);
}

nlohmann::json ask_results_reference(const std::string& question, const nlohmann::json& request) {
  return ask("results_reference.py", question, request);
}

bool has_program(const std::string& name) {
  return shell("command -v " + name).status == 0;
}

}  // namespace lexgrid::test
