#include <set>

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

TEST(Architecture, TheNetworksAloneIncludeLibtorchAndNeedNothingElse) {
  for (const char* folder : {"core", "datasets", "models", "metrics", "strategies", "training", "results", "harness"}) {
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
