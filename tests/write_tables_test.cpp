#include <fmt/format.h>

#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

/// The first word is right in one of the two rows.
class WriteTables : public testing::Test {
 protected:
  void SetUp() override {
    REQUIRE_PYTHON();
    workspace.write("gold.tsv", "A vast hall.\tvast\thuge\nIt is tiny.\ttiny\twee\n");
    workspace.write("words.vec", "vast 1 0\nhuge 1 0.1\ntiny 0 1\nsmall 0.1 1\n");
    workspace.write("e.yaml", R"(
grid: {dataset: {path: gold.tsv, language: en}, model: {neighbours: {vectors: words.vec}}, ranker: model_order}
published:
  source: A paper
  tolerance: 0.001
  metrics: [ACC@1, Potential@3]
  rows: {Theirs: {cell: {ranker: model_order}, values: [0.5, 0.9]}}
)");
  }

  Finished rewrite(const std::string& page, const std::string& flags = "") const {
    workspace.write("page.md", page);
    return workspace.lexgrid(
        "page.md " + flags, shell_word(python_program()) + ' ' + shell_word(source_folder() / "tools/write_tables.py"));
  }

  std::string page() const { return contents_of(workspace / "page.md"); }

  Workspace workspace;
};

constexpr const char* two_sections = R"(Before.
<!-- lexgrid run e.yaml -->
<!-- lexgrid table --metrics ACC@1 -->
First old table.
<!-- end -->
Between.
<!-- lexgrid reproduce e.yaml -->
Second old table.
<!-- end -->
After.
)";

TEST_F(WriteTables, ReplacesEachTableAndKeepsTheProse) {
  const Finished finished = rewrite(two_sections);
  ASSERT_EQ(finished.status, 0) << finished.errors;
  EXPECT_THAT(page(), AllOf(testing::StartsWith("Before.\n"), HasSubstr("<!-- end -->\nBetween.\n"),
                            testing::EndsWith("<!-- end -->\nAfter.\n"), Not(HasSubstr("old table")),
                            HasSubstr("```sh\nlexgrid run e.yaml\nlexgrid table --metrics ACC@1\n```"),
                            HasSubstr("| Theirs | paper | 0.5000 | 0.9000 |\n|  | lexgrid | 0.5000 | **0.5000** |")));
  const std::string first = page();
  rewrite(first);
  EXPECT_EQ(page(), first);
}

TEST_F(WriteTables, LeavesTheTablesThatWereNotChosenOrWhoseCommandFails) {
  EXPECT_EQ(rewrite(two_sections, "--only reproduce").status, 0);
  EXPECT_THAT(page(), AllOf(HasSubstr("First old table."), Not(HasSubstr("Second old table."))));

  const std::string failing = "<!-- lexgrid table --metrics nonsense -->\nKept.\n<!-- end -->\n";
  EXPECT_EQ(rewrite(failing + two_sections).status, 1);
  EXPECT_THAT(page(), AllOf(testing::StartsWith(failing), Not(HasSubstr("old table"))));

  const std::string unclosed = "<!-- lexgrid table -->\nProse.\n" + std::string(two_sections);
  EXPECT_EQ(rewrite(unclosed).status, 1);
  EXPECT_EQ(page(), unclosed);
}

}  // namespace
}  // namespace lexgrid::test
