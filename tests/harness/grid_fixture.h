#pragma once

#include <string>

#include "datasets/catalogue.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace lexgrid::test {

/// A workspace with two tiny models, the sample as `data.tsv`, and a grid of eight cells as `e.yaml`.
class Grid : public testing::Test {
 protected:
  void SetUp() override {
    REQUIRE_PYTHON();
    fill(workspace);
  }

  static void fill(const Workspace& folder) {
    folder.copy_model(tiny_model("bert"), "bert");
    folder.copy_model(tiny_model("roberta"), "roberta");
    folder.write("data.tsv", sample_text());
    folder.write("counts.txt", "big 9\nlarge 5\nhelp 3\n");
    folder.write("e.yaml", R"(
candidates: 60
grid:
  dataset: {path: data.tsv, language: en}
  model: [./bert, ./roberta]
  context: [none, copy]
  ranker: [model_order, {frequency: {list: counts.txt}}]
)");
  }

  /// Runs the grid, which must succeed.
  Finished run(const std::string& flags = "") const {
    Finished finished = workspace.lexgrid("run e.yaml " + flags);
    EXPECT_EQ(finished.status, 0) << finished.errors;
    return finished;
  }

  std::string one(const std::string& sql) const { return workspace.query(sql).at(0); }

  Workspace workspace;
};

}  // namespace lexgrid::test
