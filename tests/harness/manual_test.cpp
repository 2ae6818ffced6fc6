#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "tests/support/fixtures.h"
#include "tests/support/local_server.h"
#include "tests/support/program.h"
#include "tests/support/slurm_cluster.h"

namespace lexgrid::test {
namespace {

constexpr const char* base_bert = "google-bert/bert-base-uncased";

struct CodeBlock {
  std::string language;
  std::string text;
  /// The file to save it as, if the text before it ends in "`NAME`:".
  std::string file;
};

std::vector<CodeBlock> blocks_of(const std::string& page) {
  std::vector<CodeBlock> blocks;
  for (std::size_t start = page.find("\n```"); start != std::string::npos;) {
    const std::size_t body = page.find('\n', start + 1) + 1;
    const std::size_t end = page.find("\n```", body);
    const std::string_view before = trim_end(std::string_view(page).substr(0, start));
    blocks.push_back({page.substr(start + 4, body - start - 5), page.substr(body, end + 1 - body),
                      std::string(before.ends_with("`:") ? split(before, '`').end()[-2] : "")});
    start = page.find("\n```", end + 4);
  }
  return blocks;
}

std::string manual_page(const std::string& path) {
  return contents_of(source_folder() / path);
}

/// Returns what stands under a heading of the recipes, up to the next of its level or above.
std::string recipe(const std::string& heading) {
  const std::string page = manual_page("docs/guides/recipes.md");
  const std::string rest = page.substr(page.find('\n' + heading + '\n') + 1);
  return rest.substr(0, std::min(rest.find("\n## "), rest.find('\n' + heading.substr(0, heading.find(' ') + 1))));
}

/// Whether the lines have the same words, and numbers that are no further apart than rounding can move a score.
bool says_the_same(std::string_view shown, std::string_view printed) {
  return std::ranges::equal(split_at_spaces(shown), split_at_spaces(printed), [](auto left, auto right) {
    const auto first = parse_number<double>(left);
    const auto second = parse_number<double>(right);
    return left == right || (first && second && std::abs(*first - *second) < 0.003);
  });
}

class Manual : public testing::Test {
 protected:
  /// Does as a reader would: saves each file, runs each block of shell, and expects each line of the output that is
  /// shown. `make` and `pip` do nothing, since the program is built already. Returns all that was printed.
  std::string follow(const std::string& page, const std::function<void()>& after_commands = [] {}) const {
    std::string printed;
    for (const CodeBlock& block : blocks_of(page)) {
      if (block.language == "sh") {
        printed += run_script(block.text);
        after_commands();
      } else if (block.language == "text") {
        expect_lines(block.text, printed);
      } else if (!block.file.empty()) {
        workspace.write(block.file, block.text);
      }
    }
    EXPECT_THAT(printed, Not(IsEmpty()));
    return printed;
  }

  std::string run_script(const std::string& commands) const {
    workspace.write("commands.sh",
                    fmt::format("set -e\nmake() {{ :; }}\npip() {{ :; }}\nPATH=$(dirname \"$1\"):{}:$PATH\n"
                                "export PYTHONPATH={}\n{}",
                                shell_word(fs::absolute(source_folder() / python_program()).parent_path()),
                                shell_word(source_folder() / "python"), commands));
    const Finished finished = workspace.lexgrid("", "sh commands.sh");
    EXPECT_EQ(finished.status, 0) << commands << finished.errors;
    return finished.output;
  }

  void run_python_of(const std::string& page) const {
    std::string code;
    for (const CodeBlock& block : blocks_of(page)) code += block.language == "python" ? block.text : "";
    EXPECT_THAT(code, HasSubstr("lexgrid.run"));
    workspace.write("examples.py", code);
    run_script("python3 examples.py\n");
  }

  static void expect_lines(const std::string& shown, const std::string& printed) {
    for (const std::string& line : split_list(shown, '\n')) {
      EXPECT_TRUE(std::ranges::any_of(split(printed, '\n'), [&](auto other) { return says_the_same(line, other); }))
          << line << "\nis not in\n"
          << printed;
    }
  }

  Workspace workspace;
};

TEST_F(Manual, TheReadmesCommandsPrintWhatItShows) {
  REQUIRE_PUBLIC_DATA();
  REQUIRE_PYTHON();
  REQUIRE_MODELS(base_bert, "FacebookAI/roberta-base");
  follow(manual_page("README.md"));
  run_python_of(manual_page("README.md"));
}

TEST_F(Manual, TheTutorialPrintsWhatItShows) {
  REQUIRE_PUBLIC_DATA();
  REQUIRE_MODELS(base_bert);
  follow(manual_page("docs/guides/tutorial.md"));
  EXPECT_THAT(contents_of(workspace / "table.tex"), testing::ContainsRegex("Ours &.*\\.6[12].*\\*"));
}

TEST_F(Manual, ThePythonGuideRuns) {
  REQUIRE_PYTHON();
  REQUIRE_MODELS(base_bert);
  run_python_of(manual_page("docs/guides/python.md"));
  EXPECT_THAT(contents_of(workspace / "table.tex"), HasSubstr("ackwards"));
}

TEST_F(Manual, TheRecipeForANewLanguageFindsGoldWords) {
  REQUIRE_MODELS("FacebookAI/xlm-roberta-base", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2");
  EXPECT_THAT(follow(recipe("## A new language")), HasSubstr("genoeg*"));
}

TEST_F(Manual, TheRecipeForALocalLanguageModelRuns) {
  REQUIRE_PUBLIC_DATA();
  REQUIRE_MODELS(base_bert, "HuggingFaceTB/SmolLM2-135M-Instruct");
  EXPECT_THAT(follow(recipe("### Local")), HasSubstr("causal=1"));
}

TEST_F(Manual, TheRecipeForAHostedLanguageModelAsksOnceForEachRow) {
  REQUIRE_PUBLIC_DATA();
  const LocalServer server([](const ServerRequest& /*request*/) {
    return ServerReply{200, nlohmann::json{{"choices", {{{"message", {{"content", "start, big"}}}}}}}.dump()};
  });
  EXPECT_THAT(follow(boost::replace_all_copy(recipe("### Hosted"), "http://localhost:8080", server.url())),
              HasSubstr("start*"));
  EXPECT_THAT(server.requests(), testing::SizeIs(30));
}

TEST_F(Manual, TheRecipeForAFeatureGivesAPlotAndItsValues) {
  REQUIRE_PYTHON();
  REQUIRE_MODELS(base_bert);
  follow(recipe("## Your own feature"));
  EXPECT_THAT(contents_of(workspace / "weight.png"), HasSubstr("PNG"));
  EXPECT_THAT(contents_of(workspace / "features.csv"), testing::ContainsRegex(",commence,begin,2,[^\n]*,2\r?\n"));
}

TEST_F(Manual, TheRecipeForASweepRunsOnSlurm) {
  REQUIRE_PUBLIC_DATA();
  REQUIRE_SLURM();
  REQUIRE_MODELS(base_bert, "FacebookAI/roberta-base");
  const SlurmCluster slurm(1001);
  follow(recipe("## A sweep on a cluster"), [&] { slurm.wait_until_empty(); });
  EXPECT_THAT(workspace.query("SELECT status, count(*) FROM runs GROUP BY 1"), ElementsAre("finished|12"));
}

TEST_F(Manual, TheRecipeForAPaperQuotesItsOwnTable) {
  REQUIRE_PUBLIC_DATA();
  REQUIRE(has_program("pdflatex") && has_program("pdftotext"), "pdflatex with booktabs, and pdftotext");
  REQUIRE_MODELS(base_bert);
  follow(recipe("## A paper's tables"));
  EXPECT_THAT(run_script("pdftotext -layout paper.pdf -\n"),
              AllOf(testing::ContainsRegex("ACC@1 of 5[0-9]\\.[0-9]%"), testing::ContainsRegex("UniHD +81.0 +58.3")));
}

TEST_F(Manual, TheReferenceIsCurrent) {
  EXPECT_TRUE(workspace.printed("reference") == manual_page("docs/reference/options.md")) << "Run 'make docs'.";
}

/// The anchors that GitHub gives to a page's headings.
std::set<std::string> anchors_of(const fs::path& page) {
  std::set<std::string> anchors;
  for (const std::string& line : split_list(contents_of(page), '\n')) {
    if (!line.starts_with('#')) continue;
    std::string anchor = lowercase(line.substr(line.find(' ') + 1));
    std::erase_if(anchor, [](char sign) { return std::string_view("`'\",.:?()/+").find(sign) != std::string::npos; });
    anchors.insert(boost::replace_all_copy(anchor, " ", "-"));
  }
  return anchors;
}

TEST_F(Manual, EveryLinkLeadsToAFileAndAHeading) {
  std::vector<fs::path> pages{source_folder() / "README.md", source_folder() / "CHANGELOG.md",
                              source_folder() / "CONTRIBUTING.md"};
  for (const fs::path& path : fs::recursive_directory_iterator(source_folder() / "docs")) {
    if (path.extension() == ".md") pages.push_back(path);
  }
  std::size_t links = 0;
  for (const fs::path& page : pages) {
    std::string prose = contents_of(page);
    for (const CodeBlock& block : blocks_of(prose)) boost::replace_first(prose, block.text, "");
    for (std::size_t at = prose.find("]("); at != std::string::npos; at = prose.find("](", at + 1), ++links) {
      const std::string link = prose.substr(at + 2, prose.find(')', at) - at - 2);
      const std::vector<std::string_view> parts = split(link, '#');
      const fs::path file = parts.front().empty() ? page : page.parent_path() / parts.front();
      EXPECT_TRUE(fs::exists(file) && (parts.size() == 1 || anchors_of(file).contains(std::string(parts.back()))))
          << page << " links to " << link;
    }
  }
  EXPECT_GT(links, 100);
}

}  // namespace
}  // namespace lexgrid::test
