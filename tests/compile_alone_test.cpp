#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

TEST(CompileAlone, FailsFilesThatLeanOnTheirUnitOrOnThePrecompiledHeader) {
  REQUIRE_PYTHON();
  const fs::path compiler = source_folder() / ".toolchain/cpp/bin/x86_64-conda-linux-gnu-g++";
  REQUIRE(fs::exists(compiler), "the conda toolchain");
  const TemporaryFolder project;
  project.write("code/whole.h", "#pragma once\nstruct Whole {};\n");
  project.write("code/leaning.h", "#pragma once\nWhole leaning();\n");
  const fs::path whole =
      project.write("code/whole.cpp", "#include \"whole.h\"\n#include \"leaning.h\"\nint flag = FLAG;\n");
  const fs::path second = project.write("code/second.cpp", "Whole second;\n");
  const fs::path third = project.write("code/third.cpp", "Common third;\n");
  project.write("build/common.hxx", "struct Common {};\n");
  const fs::path unit =
      project.write("build/Unity/unit.cxx", fmt::format("#include \"{}\"\n#include \"{}\"\n#include \"{}\"\n",
                                                        whole.string(), second.string(), third.string()));
  const std::string command =
      fmt::format("{} -DFLAG=1 -include common.hxx -o unit.o -c {}", shell_word(compiler), shell_word(unit));
  const nlohmann::json entry{{"directory", project / "build"}, {"command", command}, {"file", unit}};
  project.write("build/compile_commands.json", nlohmann::json::array({entry}).dump());
  ASSERT_EQ(shell(fmt::format("cd {} && {}", shell_word(project / "build"), command)).status, 0);

  const auto check = [&](const char* paths) {
    return shell(fmt::format("cd {} && {} {} build {}", shell_word(project.path()), shell_word(python_program()),
                             shell_word(source_folder() / "tools/compile_alone.py"), paths));
  };
  const Finished all = check("code");
  EXPECT_EQ(all.status, 1);
  EXPECT_THAT(all.output, AllOf(HasSubstr("leaning.h does not"), HasSubstr("second.cpp does not"),
                                HasSubstr("third.cpp does not"), HasSubstr("2 of 5 files compile alone")));
  EXPECT_EQ(check("code/whole.h code/whole.cpp").status, 0);
  EXPECT_EQ(check("code/absent.h").status, 2);
}

}  // namespace
}  // namespace lexgrid::test
