#include <map>
#include <ranges>
#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/text.h"
#include "tests/support/fixtures.h"

namespace lexgrid::test {
namespace {

/// Each source file under a folder, with the headers that it includes.
std::multimap<std::string, std::string> includes_under(const std::string& folder) {
  std::multimap<std::string, std::string> includes;
  for (const auto& entry : fs::recursive_directory_iterator(source_folder() / folder)) {
    if (!entry.is_regular_file()) continue;
    const std::string text = contents_of(entry.path());
    for (const std::string_view line : split(text, '\n')) {
      if (line.starts_with("#include "))
        includes.emplace(entry.path().lexically_relative(source_folder()), split(line, ' ')[1]);
    }
  }
  EXPECT_THAT(includes, Not(IsEmpty())) << folder;
  return includes;
}

/// Returns "FILE includes HEADER" for each header under one of `folders` that a file under `folder` includes. A
/// `folder` that ends in "/*" stands for the files of that folder alone, without its subfolders.
std::vector<std::string> includes_between(std::string folder, const std::vector<std::string>& folders) {
  const bool is_shallow = folder.ends_with("/*");
  if (is_shallow) folder.resize(folder.size() - 2);
  for (const std::string& other : folders) EXPECT_TRUE(fs::is_directory(source_folder() / other)) << other;
  std::vector<std::string> found;
  for (const auto& [file, header] : includes_under(folder)) {
    if (is_shallow && fs::path(file).parent_path() != folder) continue;
    for (const std::string& other : folders) {
      if (header.starts_with('"' + other + '/')) found.push_back(fmt::format("{} includes {}", file, header));
    }
  }
  return found;
}

/// Expects that no folder includes one from a later level.
void expect_levels(const std::string& parent, const std::vector<std::vector<std::string>>& levels) {
  std::vector<std::string> above;
  for (const std::vector<std::string>& level : levels | std::views::reverse) {
    for (const std::string& folder : level) EXPECT_THAT(includes_between(parent + folder, above), IsEmpty());
    for (const std::string& folder : level) above.push_back(parent + folder);
  }
}

// Gold lives in datasets/, so this is also why a strategy or a model cannot see it.
TEST(Architecture, FoldersIncludeOnlyThoseBelowThem) {
  const std::map<std::string, std::set<std::string>> allowed{
      {"core", {"core"}},
      {"datasets", {"core", "datasets"}},
      {"models", {"core", "models"}},
      {"metrics", {"core", "datasets", "metrics"}},
      {"lexicon", {"core", "models", "lexicon"}},
      {"strategies", {"core", "models", "lexicon", "strategies"}},
      {"training", {"core", "datasets", "metrics", "models", "lexicon", "strategies", "training"}},
      {"results", {"core", "datasets", "metrics", "results"}}};
  for (const auto& [folder, below] : allowed) {
    for (const auto& [file, header] : includes_under(folder)) {
      if (!header.starts_with('"')) continue;
      EXPECT_THAT(below, testing::Contains(header.substr(1, header.find('/') - 1))) << file;
    }
  }
}

TEST(Architecture, CoresValuesAreBelowItsFilesAndItsCache) {
  EXPECT_THAT(includes_between("core/*", {"core/io", "core/cache"}), IsEmpty());
  EXPECT_THAT(includes_between("core/io/*", {"core/io/rows"}), IsEmpty());
  // A download is verified by its digest, which is all that io/ may take from cache/.
  EXPECT_THAT(includes_between("core/io", {"core/cache"}),
              ElementsAre(R"(core/io/download.cpp includes "core/cache/digest.h")"));
}

TEST(Architecture, TheHarnessReadsThenPlansThenRuns) {
  expect_levels("harness/", {{"config"}, {"plan"}, {"run"}, {"cluster", "present"}, {"cli"}});
  EXPECT_THAT(includes_between("harness/cli/*", {"harness/cli/commands"}), IsEmpty());
}

TEST(Architecture, ResultsAreStoredThenSelectedThenShown) {
  expect_levels("results/", {{"store"}, {"selection"}, {"statistics", "analysis", "tables", "plots", "report"}});
}

TEST(Architecture, NetworksAreKernelsThenLayersThenArchitectures) {
  expect_levels("models/networks/", {{"kernels"}, {"layers"}, {"architectures"}});
}

TEST(Architecture, TheNetworksAloneIncludeLibtorchAndNeedNothingElse) {
  for (const char* folder :
       {"core", "datasets", "models", "metrics", "lexicon", "strategies", "training", "results", "harness"}) {
    for (const auto& [file, header] : includes_under(folder)) {
      const bool torch = header.starts_with("<ATen/") || header.starts_with("<c10/") || header.starts_with("<torch/");
      const bool standard = header.find_first_of("./") == std::string::npos || header == "<immintrin.h>" ||
                            header == "<malloc.h>" || header == "<dlfcn.h>";
      const bool own = header.starts_with("\"models/networks/");
      const bool architecture = header.starts_with("\"models/networks/architectures/");
      if (file.starts_with("models/networks/")) {
        EXPECT_TRUE(torch || standard || own) << file << " includes " << header;
        if (!file.starts_with("models/networks/architectures/")) continue;
        EXPECT_TRUE(standard || architecture || header.ends_with("/options.h\"") || header.ends_with("/kernels.h\""))
            << file << " is read without libtorch, but includes " << header;
      } else {
        EXPECT_FALSE(torch || (own && !header.ends_with("/backend.h\"") && !architecture))
            << file << " includes " << header;
      }
    }
  }
}

}  // namespace
}  // namespace lexgrid::test
