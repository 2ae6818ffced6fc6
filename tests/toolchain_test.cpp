#include <fmt/format.h>

#include "core/cache/digest.h"
#include "tests/support/fixtures.h"
#include "tests/support/local_server.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

/// Runs the installer with no conda client on the PATH, against a release whose "micromamba" prints its arguments.
Finished install_from_release(const std::string& program, const std::string& published_digest) {
  const LocalServer release([&](const ServerRequest& request) {
    return ServerReply{.body = request.path.ends_with(".sha256") ? published_digest : program};
  });
  const TemporaryFolder folder;
  return shell(fmt::format(
      "cd {} && mkdir bin && for tool in chmod curl cut dirname mkdir mv rm sha256sum uname; do ln -s $(command -v "
      "$tool) bin; done && "
      "PATH=$PWD/bin MICROMAMBA_RELEASE={} {} environment.yml toolchain/cpp",
      shell_word(folder.path()), release.url(), shell_word(source_folder() / "tools/install-environment.sh")));
}

TEST(Toolchain, FetchesMicromambaWhereThereIsNoClientAndRunsItOnlyIfWhole) {
  REQUIRE(shell("command -v curl").status == 0, "curl");
  const std::string program = "#!/bin/sh\necho \"called with $*\"\n";
  EXPECT_THAT(install_from_release(program, sha256(program)).output,
              HasSubstr("called with env create --quiet --prefix toolchain/cpp --file environment.yml"));
  const Finished damaged = install_from_release(program, sha256("other"));
  EXPECT_NE(damaged.status, 0);
  EXPECT_THAT(damaged.output, Not(HasSubstr("called with")));
}

TEST(Toolchain, ReplacesOnlyWhatItInstalledOrBeganTo) {
  const TemporaryFolder folder;
  folder.write("environment.yml", "");
  folder.write("micromamba", "#!/bin/sh\nmkdir -p $5/conda-meta && test ! -e interrupt\n");
  const auto install = [&](const char* prefix) {
    return shell(fmt::format("cd {} && chmod +x micromamba && PATH=$PWD:$PATH {} environment.yml {}",
                             shell_word(folder.path()), shell_word(source_folder() / "tools/install-environment.sh"),
                             prefix));
  };
  folder.write("mine/notes", "kept");
  EXPECT_THAT(install("mine").errors, HasSubstr("left as it is"));
  EXPECT_EQ(contents_of(folder / "mine/notes"), "kept");

  folder.write("interrupt", "");
  EXPECT_NE(install("ours").status, 0);
  fs::remove(folder / "interrupt");
  EXPECT_EQ(install("ours").status, 0);
  EXPECT_EQ(install("ours").status, 0);
}

}  // namespace
}  // namespace lexgrid::test
