#include "core/text.h"
#include "tests/harness/results_fixture.h"

namespace lexgrid::test {
namespace {

/// Defines the shell function `answer WORDS`.
constexpr const char* answering = R"(answer() { printf '%s,"words":%s}\n' "${request%%,*}" "$1"; }; )";

class Extending : public Results {
 protected:
  /// With a generator that runs this shell command for each request.
  Finished generating(const std::string& command, const std::string& more = "") const {
    workspace.write("mine.sh",
                    fmt::format("{}echo started >> starts\nwhile read -r request; do {}; done\n", answering, command));
    return workspace.lexgrid(
        fmt::format("run e.yaml --limit 3 --set ranker=model_order --set 'model=[{{lists: good.tsv}}, "
                    "{{program: {{script: mine.sh, interpreter: sh, {}}}}}]'",
                    more));
  }

  std::size_t starts() const { return split_list(contents_of(workspace / "starts"), '\n').size(); }
};

TEST_F(Extending, AProgramIsCachedByItsFilesAndVersion) {
  const std::string answer = R"(printf '%s\n' "$request" >> requests; answer '["huge", "big"]')";
  workspace.write("folder/inner/weights", "1");
  EXPECT_EQ(generating(answer, "files: folder").status, 0);
  EXPECT_THAT(contents_of(workspace / "requests"),
              HasSubstr(R"(,"language":"en","offset":10,"sentence":"Hall 1 is vast.","target":"vast"})"));
  EXPECT_THAT(workspace.query("SELECT value FROM scores WHERE model LIKE 'program%' AND metric = 'ACC@1'"),
              ElementsAre("1"));
  fs::remove(workspace / "lexgrid.db");
  generating(answer, "files: folder");
  EXPECT_EQ(starts(), 1);
  workspace.write("folder/inner/weights", "2");
  generating(answer, "files: folder");
  generating(answer, "files: folder, version: 2");
  generating(answer + ' ', "files: folder, version: 2");
  EXPECT_EQ(starts(), 4);
}

TEST_F(Extending, AProgramsKeyCoversTheSourceFilesBesideIt) {
  const std::string answer = R"(. ./words.sh; . parts/more.sh; answer '["big"]')";
  workspace.write("parts/more.sh", ":");
  for (const auto& [file, starts_so_far] :
       {std::pair("words.sh", 1), std::pair("notes.txt", 1), std::pair("unused/a.sh", 1), std::pair("words.sh", 2),
        std::pair("parts/more.sh", 3)}) {
    workspace.write(file, fmt::format(": {}", starts_so_far));
    EXPECT_EQ(generating(answer).status, 0);
    EXPECT_EQ(starts(), starts_so_far) << file;
  }
}

TEST_F(Extending, TheManualsQueryGivesTheRowsOfTheFilesTable) {
  const std::string page = contents_of(source_folder() / "docs/reference/database.md");
  const std::size_t start = page.find("SELECT");
  for (const char* models : {"{lists: weak.tsv}, {lists: good.tsv}", "{lists: good.tsv}"}) {
    workspace.write("quickstart.yaml", fmt::format("grid: {{dataset: {{path: data.tsv, language: en}}, model: [{}], "
                                                   "ranker: [model_order, vote], filter: [none, lowercase]}}",
                                                   models));
    ok("run quickstart.yaml");
  }
  EXPECT_THAT(workspace.query(page.substr(start, page.find(';', start) - start)),
              AllOf(testing::SizeIs(4), testing::Each(HasSubstr("good.tsv"))));
}

TEST_F(Extending, AProgramsFaultFailsItsCellAlone) {
  for (const auto& [command, cause] :
       std::map<std::string, std::string>{{"exit 3", "status 3"},
                                          {"echo loading", "answered 'loading'"},
                                          {"answer [1]", "not {\"id\""},
                                          {"exec cat /dev/zero", "more than 16 MiB"},
                                          {R"(echo '{"words": []}')", "does not repeat the request's id"}}) {
    EXPECT_THAT(generating(command).errors, AllOf(HasSubstr(cause), HasSubstr("1 of 2 cells failed"))) << command;
  }
  // Opening a FIFO that nobody writes to blocks until the program is killed.
  EXPECT_THAT(generating("mkfifo silent; read -r never < silent", "timeout: 1").errors,
              AllOf(HasSubstr("no answer in 1 s"), HasSubstr("1 of 2 cells failed")));
  workspace.write("adds.sh", std::string(answering) + R"(while read -r request; do answer '["new"]'; done)");
  EXPECT_THAT(workspace.lexgrid("run e.yaml --set 'ranker={program: {script: adds.sh, interpreter: sh}}'").output,
              HasSubstr("a ranker or a filter adds no word"));
}

TEST_F(Extending, TheExamplesRankAlikeInPythonAndInCppBuiltAgainstAnInstallation) {
  REQUIRE_PYTHON();
  const fs::path tools = source_folder() / ".toolchain/cpp/bin";
  REQUIRE(fs::exists(tools / "cmake"), "the conda toolchain");
  // Naming the only component spares the manifest of the user's own installation.
  const Finished built = shell(
      fmt::format("cd {0} && {1} --install {2} --component Unspecified --prefix installed && "
                  "ln -s {3}/.toolchain/cpp installed/lib/lexgrid/toolchain && "
                  "{1} -S {3}/examples/cpp -B outside -G Ninja "
                  "--toolchain $PWD/installed/lib/cmake/lexgrid/conda-toolchain.cmake "
                  "-DCMAKE_PREFIX_PATH=$PWD/installed && {1} --build outside && outside/score && ldd outside/score && "
                  "LEXGRID_CACHE=cache outside/my_lexgrid run e.yaml --set ranker=shortest_first && "
                  "outside/my_lexgrid run quickstart --dry-run && installed/bin/lexgrid run quickstart --dry-run",
                  shell_word(workspace.path()), shell_word(tools / "cmake"),
                  shell_word(built_program("lexgrid").parent_path().parent_path()), shell_word(source_folder())));
  ASSERT_EQ(built.status, 0) << built.output << built.errors;
  EXPECT_THAT(built.output, AllOf(HasSubstr("MAP@3 0.3888"), Not(HasSubstr("libtorch"))));

  ok(fmt::format("run e.yaml --set 'ranker={{program: {{script: {}, interpreter: {}}}}}'",
                 (source_folder() / "examples/python/shortest_first.py").string(), python_program()));
  const auto words = [&](const char* ranker) {
    return workspace.query(fmt::format(
        "SELECT word FROM predictions JOIN runs USING (run_id) WHERE ranker LIKE '{}%' ORDER BY model, instance, rank",
        ranker));
  };
  EXPECT_THAT(words("shortest_first"), AllOf(testing::SizeIs(1080), testing::ContainerEq(words("program"))));
  EXPECT_EQ(words("shortest_first").back(), "huge");
}

}  // namespace
}  // namespace lexgrid::test
