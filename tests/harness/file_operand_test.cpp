#include "tests/harness/results_fixture.h"

namespace lexgrid::test {
namespace {

using FileOperands = Results;

TEST_F(FileOperands, EveryCommandThatReadsRunsTakesTheFile) {
  workspace.write("other.yaml", "include: e.yaml\ncandidates: 2\ngrid: {ranker: model_order}\n");
  ok("run other.yaml");
  const std::string id = workspace.query("SELECT run_id FROM runs WHERE experiment = 'other' AND model = 'good'").at(0);
  for (const auto& [command, operands] :
       std::vector<std::pair<std::string, std::string>>{{"show", "model=good"},
                                                        {"explain", "model=good 1"},
                                                        {"analyze", "model=good --no-models"},
                                                        {"diff", "model=good model=weak"},
                                                        {"compare", "model=good --format json"},
                                                        {"breakdown", "model=good --by agreement --format json"},
                                                        {"rename", "model=good best"}}) {
    EXPECT_THAT(refusal(fmt::format("{} {}", command, operands)), HasSubstr("ambiguous")) << command;
    EXPECT_THAT(ok(fmt::format("{} other.yaml {}", command, operands)), HasSubstr(id)) << command;
  }
  EXPECT_EQ(nlohmann::json::parse(ok("runs other.yaml --json")).size(), 3);
  EXPECT_THAT(ok("export other.yaml model=good"), testing::StartsWith("Hall 1 is vast.\tvast\tbig\tred\n"));
  EXPECT_THAT(ok("tag other.yaml final"), HasSubstr("3 runs"));
  ok("sample other.yaml model=good model=weak");
  ok("plot other.yaml k");
  ok("report other.yaml");
  EXPECT_THAT(contents_of(workspace / "report.html"), AllOf(HasSubstr(id), Not(HasSubstr("counts.txt"))));
}

TEST_F(FileOperands, TheFilesRunsMustBeCurrent) {
  write_rows("good.tsv", [](std::size_t /*row*/) { return "big"; });
  for (const char* command : {"plot e.yaml intervals", "report e.yaml", "compare e.yaml model=weak,ranker=model_order"})
    EXPECT_THAT(refusal(command), HasSubstr("out of date")) << command;
  EXPECT_THAT(ok("show e.yaml model=good,ranker=model_order"), HasSubstr("Made before a change"));
}

TEST_F(FileOperands, ASecondDatabaseIsAnnounced) {
  EXPECT_THAT(workspace.lexgrid("run e.yaml").errors, Not(HasSubstr("second database")));
  fs::create_directory(workspace / "elsewhere");
  const auto from_elsewhere = [&](const std::string& command) {
    return workspace.lexgrid(command, "cd elsewhere &&").errors;
  };
  EXPECT_THAT(from_elsewhere("table ../e.yaml"), HasSubstr("add --db ../lexgrid.db"));
  EXPECT_THAT(from_elsewhere("run ../e.yaml"),
              AllOf(HasSubstr("starts a second database"), HasSubstr("--db ../lexgrid.db")));
  EXPECT_THAT(from_elsewhere("run ../e.yaml"), Not(HasSubstr("second database")));
}

TEST_F(FileOperands, TheFirstDatabaseNeedNotBeBesideTheFile) {
  fs::create_directories(workspace / "grids");
  workspace.write("grids/g.yaml", "include: ../e.yaml\n");
  ok("run grids/g.yaml");
  EXPECT_THAT(workspace.lexgrid("run g.yaml", "cd grids && LEXGRID_CACHE=../cache").errors,
              HasSubstr("--db ../lexgrid.db"));
}

TEST_F(FileOperands, AMisspeltGeneratorIsNoModel) {
  for (const auto& [typed, meant] :
       {std::pair("thesarus", "thesaurus"), std::pair("Lexicon", "lexicon"), std::pair("neighbors", "neighbours")}) {
    EXPECT_THAT(refusal(fmt::format("run e.yaml --dry-run --set model={}", typed)),
                HasSubstr(fmt::format("unknown generator '{}'; did you mean '{}'?", typed, meant)));
  }
  for (const char* model : {"bert-base-uncased", "gpt2", "owner/chats"})
    EXPECT_THAT(workspace.lexgrid(fmt::format("run e.yaml --dry-run --set model={}", model)).errors,
                Not(HasSubstr("generator")));
}

TEST_F(FileOperands, ATypedLabelThatMatchesNothingIsAnError) {
  for (const char* command : {"table --output t.tex", "plot intervals --output t.svg", "report --output t.html",
                              "select --folds 2 --output t.txt"})
    EXPECT_THAT(refusal(fmt::format("{} --label god=Ours", command)), HasSubstr("unknown label 'god'")) << command;
  for (const char* file : {"t.tex", "t.svg", "t.html", "t.txt"}) EXPECT_FALSE(fs::exists(workspace / file));
  EXPECT_THAT(refusal("table --label Ours"), HasSubstr("write OLD=NEW"));
  EXPECT_THAT(ok("table --format latex --caption Mine. --label tab:main --label good=Ours"),
              AllOf(HasSubstr("\\label{tab:main}"), HasSubstr("\nOurs & ")));
}

}  // namespace
}  // namespace lexgrid::test
