#include <fmt/format.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "tests/support/fixtures.h"
#include "tests/support/local_server.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

TEST(Newcomer, InitWritesAnExperimentThatLoadsAndOverwritesNothing) {
  const Workspace workspace;
  EXPECT_EQ(workspace.lexgrid("init").status, 0);
  EXPECT_THAT(workspace.lexgrid("run experiment.yaml --dry-run").output, HasSubstr("2 cells"));
  EXPECT_THAT(workspace.lexgrid("init").errors, HasSubstr("exists already"));
}

TEST(Newcomer, TheSchemaAcceptsEveryShippedExperimentAndNoMistake) {
  REQUIRE_PYTHON();
  const Workspace workspace;
  workspace.lexgrid("init");
  std::vector<std::string> texts{contents_of(workspace / "experiment.yaml")};
  for (const auto& entry : fs::recursive_directory_iterator(source_folder() / "experiments")) {
    if (entry.path().extension() == ".yaml" && entry.path().filename() != "prompts.yaml")
      texts.push_back(contents_of(entry));
  }
  const auto refused = [&](const std::vector<std::string>& files) -> std::vector<std::string> {
    return ask_results_reference("refused_by_schema",
                                 {{"schema", workspace.lexgrid("schema").output}, {"texts", files}});
  };
  EXPECT_THAT(refused(texts), IsEmpty());
  const std::vector<std::string> mistakes{"gird: {}", "grid: {ranker: vot}", "grid: {ranker: {rcml: {meaning: high}}}",
                                          "grid: {candidates: 0}", "grid: {context: {template: {}}}"};
  EXPECT_EQ(refused(mistakes), mistakes);
}

TEST(Newcomer, DoctorNamesWhatIsWrongAndShowsNoToken) {
  const Workspace workspace;
  const LocalServer hub([](const ServerRequest& /*request*/) { return ServerReply{403}; });
  workspace.write("file", "");
  const Finished finished = workspace.lexgrid(
      "doctor --json",
      fmt::format("PATH= HF_HUB_OFFLINE= HF_TOKEN=hf_secret HF_HUB_CACHE=file/hub HF_ENDPOINT={}", hub.url()));
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.output, Not(HasSubstr("hf_secret")));
  std::vector<std::string> failed;
  for (const auto& check : nlohmann::json::parse(finished.output)) {
    if (check["state"] != "ok" && check["check"] != "data") failed.push_back(check["check"]);
  }
  EXPECT_THAT(failed, ElementsAre("model cache", "hub"));
}

TEST(Newcomer, EveryCommandsExampleHasOnlyItsOwnOptionsAndOperands) {
  const Workspace workspace;
  std::size_t examples = 0;
  for (const std::string& line : split_list(workspace.lexgrid("--help").output, '\n')) {
    const std::string name(split(line, ' ').front());
    if (!is_word(name) || name == "work") continue;
    const std::string example = split_list(workspace.lexgrid(name + " --help").output, '\n').back();
    ASSERT_THAT(example, testing::StartsWith("lexgrid " + name));
    const std::string words = example.substr(example.find(' '));
    const std::string errors = workspace.lexgrid(words + " --help").errors;
    EXPECT_THAT(errors, IsEmpty()) << example;
    ++examples;
  }
  EXPECT_GT(examples, 30);
}

TEST(Newcomer, ListingsAreJsonAndAnInterruptSaysWhatIsKept) {
  const Workspace workspace;
  workspace.write("stuck.sh", "kill -INT $PPID\n");
  workspace.write("e.yaml",
                  "grid: {dataset: sample, model: [{lists: lists.tsv, missing: empty}, {program: {script: stuck.sh, "
                  "interpreter: sh}}]}\n");
  const Instance first = sample_dataset().instances.front();
  workspace.write("lists.tsv", first.sentence + '\t' + first.target + "\tword\n");
  const Finished finished = workspace.lexgrid("run e.yaml", "env --default-signal=INT");
  EXPECT_EQ(finished.status, 130);
  EXPECT_THAT(finished.errors, HasSubstr("interrupted"));
  EXPECT_EQ(nlohmann::json::parse(workspace.lexgrid("runs --json").output).at(0).at("status"), "finished");
  EXPECT_EQ(nlohmann::json::parse(workspace.lexgrid("list rankers --json").output).at(0).at("name"), "model_order");
  EXPECT_TRUE(nlohmann::json::parse(workspace.lexgrid("cache --json").output).at(0).contains("size"));
}

}  // namespace
}  // namespace lexgrid::test
