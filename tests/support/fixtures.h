#pragma once

#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "core/prompt.h"
#include "datasets/dataset.h"
#include "tests/support/helpers.h"

/// Skips the test, visibly, where something that it needs is absent. In CI it fails instead.
#define REQUIRE(present, what)                                   \
  if (!(present)) {                                              \
    if (lexgrid::test::in_ci()) FAIL() << "CI needs " << (what); \
    GTEST_SKIP() << "needs " << (what);                          \
  }

#define REQUIRE_PUBLIC_DATA() REQUIRE(fs::exists(public_data() / "predictions"), "the public data, from make test-data")
/// For a file that was prepared from public data by others' programs, and that `make test-data` therefore lacks.
#define REQUIRE_PREPARED(path) REQUIRE(fs::exists(public_data() / (path)), std::string(path) + " in LEXGRID_DATA")
#define REQUIRE_MODELS(...) \
  for (const char* model : {__VA_ARGS__}) REQUIRE(!hub_model(model).empty(), model)
#define REQUIRE_PYTHON() REQUIRE(has_python(), "Python with transformers, in LEXGRID_PYTHON")

namespace lexgrid::test {

bool in_ci();
/// LEXGRID_PYTHON, else the one that `make test` installs.
std::string python_program();
bool has_python();

fs::path source_folder();
fs::path built_program(const std::string& name);
/// LEXGRID_DATA, else what `make test-data` has downloaded, else `../shared/data`.
fs::path public_data();
/// The file there of a name in the catalogue.
fs::path public_entry(const std::string& name);
Dataset public_dataset(const std::string& name);
Dataset sample_dataset();

/// One of the folders that tools/make_tiny_models.py writes, which runs on first use.
fs::path tiny_model(const std::string& name);
/// Downloads into the user's own hub cache. Empty where the hub does not serve it.
fs::path hub_model(const std::string& name);
/// Likewise, without the weights.
fs::path hub_tokenizer(const std::string& name);

/// The four contexts' prompts, in the order of tools/reference.py.
std::vector<Prompt> all_prompts(const Instance& instance);
/// Runs tools/reference.py.
nlohmann::json ask_reference(const std::string& question, const std::vector<fs::path>& models,
                             const std::vector<Instance>& instances);

/// Runs tools/feature_reference.py.
nlohmann::json ask_feature_reference(const std::string& question, const nlohmann::json& request);

/// Runs tools/writer_reference.py.
nlohmann::json ask_writer_reference(const std::string& question, const nlohmann::json& request);

/// Runs tools/results_reference.py.
nlohmann::json ask_results_reference(const std::string& question, const nlohmann::json& request);

/// Whether the shell finds it.
bool has_program(const std::string& name);

}  // namespace lexgrid::test
