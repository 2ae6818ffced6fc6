#include "tests/harness/results_fixture.h"
#include "tests/support/local_server.h"

namespace lexgrid::test {
namespace {

class Safety : public Results {};

TEST_F(Safety, NoOutputReplacesAUsersFileUnlessForced) {
  workspace.write("e.yaml", contents_of(workspace / "e.yaml") + "tables: {main: {metrics: ACC@1}}\n");
  for (const auto& [file, command] : std::vector<std::pair<std::string, std::string>>{
           {"mine.csv", "table --output mine.csv"},
           {"notes.html", "report --output notes.html"},
           {"drawn.svg", "plot bounds --output drawn.svg"},
           {"main.tex", "paper e.yaml --output ."},
           {"log.txt", "evaluate --gold_file data.tsv --predictions_file good.tsv --output_file log.txt"},
           {"lexgrid.schema.json", "init new.yaml"}}) {
    workspace.write(file, "mine\n");
    EXPECT_THAT(refusal(command), AllOf(HasSubstr(file), HasSubstr("--force")));
    EXPECT_EQ(contents_of(workspace / file), "mine\n");
    ok(command + " --force");
    EXPECT_NE(contents_of(workspace / file), "mine\n");
  }
}

TEST_F(Safety, AnOutputIsReplacedUntilSomeoneEditsIt) {
  ok("table --output t.tex --metrics ACC@1");
  ok("table --output t.tex --metrics MAP@3");
  fs::remove_all(workspace / "cache");
  ok("table --output t.tex --metrics MAP@5");
  workspace.write("t.tex", contents_of(workspace / "t.tex").insert(60, "% mine\n"));
  EXPECT_THAT(refusal("table --output t.tex"), HasSubstr("--force"));
}

TEST_F(Safety, AMirrorsPasswordGoesToTheMirrorAlone) {
  const LocalServer mirror([](const ServerRequest& /*request*/) { return ServerReply{400}; });
  const std::string address = "http://me:hush-word@" + mirror.url().substr(std::string("http://").size());
  const std::string variables = fmt::format(
      "env -u HF_TOKEN -u HF_HUB_CACHE HF_HUB_OFFLINE=0 HF_HOME=hub HF_ENDPOINT={0} LEXGRID_DATA=none "
      "LEXGRID_DATA_URL={0}",
      address);
  std::string everything;
  for (const char* command : {"run e.yaml --set model=owner/model", "run e.yaml --set dataset=lexmturk", "doctor",
                              "table --format latex", "report", "export --bundle b.db"}) {
    const Finished finished = workspace.lexgrid(command, variables);
    everything += finished.output + finished.errors;
  }
  for (const char* file : {"lexgrid.db", "b.db", "report.html"}) everything += contents_of(workspace / file);
  EXPECT_NE(everything.find(mirror.url() + "/owner/model"), std::string::npos);
  EXPECT_EQ(everything.find("hush-word"), std::string::npos);
  EXPECT_EQ(mirror.requests().at(0).authorization, "Basic bWU6aHVzaC13b3Jk");
}

TEST_F(Safety, APasswordInAFileOrAFlagIsRefusedUnseen) {
  workspace.write("p.yaml", "name: http://me:hush-word@host\ninclude: e.yaml\n");
  for (const char* command : {"run p.yaml", "run e.yaml --set name=http://me:hush-word@host"})
    EXPECT_THAT(refusal(command), AllOf(HasSubstr("has a password"), Not(HasSubstr("hush-word"))));
}

TEST_F(Safety, ABundleNamesNoFolderOfItsMaker) {
  workspace.write("other/good.tsv", contents_of(workspace / "weak.tsv"));
  workspace.write("p.yaml", fmt::format(R"(
grid:
  dataset: {{path: {0}/data.tsv, language: en}}
  model: [{{lists: {0}/good.tsv}}, {{lists: {0}/other/good.tsv}}, {{lists: {0}/absent.tsv}}]
  filter: {{common: {{list: {0}/counts.txt}}}}
tables: {{main: {{rows: model, metrics: ACC@1, where: {{dataset: {0}/data.tsv}}}}}}
)",
                                        (workspace / "private").string()));
  fs::create_directory_symlink(".", workspace / "private");
  refusal("run p.yaml");
  ok("export --bundle b.db --paper p.yaml");
  EXPECT_EQ(contents_of(workspace / "b.db").find(workspace.path().filename()), std::string::npos);
  EXPECT_THAT(ok("rescore b.db"), AllOf(testing::ContainsRegex(R"(\.\.\./private/good\.tsv +0\.7500)"),
                                        testing::ContainsRegex(R"(\.\.\./other/good\.tsv +0\.2500)")));
}

}  // namespace
}  // namespace lexgrid::test
