#pragma once

#include <array>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace lexgrid::test {

inline constexpr std::array awkward_names{"UoM&MMU", "a_b 100%", "<script>",     "=1+1",
                                          "'a''b",   "[x]*y*|z", "`id`'$x #1'\\"};

/// Runs that need no model. `data.tsv` has 120 instances, each with two votes for "big" and one for "huge". The lists
/// `weak`, `fair` and `good` put "big" first on 30, 36 and 90 of them, and third on the others; `frequency` puts "huge"
/// first on all. `e.yaml` crosses them.
class Results : public testing::Test {
 protected:
  void SetUp() override {
    write_rows("data.tsv", [](std::size_t /*row*/) { return "big\tbig\thuge"; });
    for (const auto& [name, hits] : {std::pair("weak", 30U), std::pair("fair", 36U), std::pair("good", 90U)}) {
      write_rows(std::string(name) + ".tsv",
                 [&](std::size_t row) { return row < hits ? "big\tred\thuge" : "red\thuge\tbig"; });
    }
    workspace.write("counts.txt", "huge 9\nred 5\nbig 3\n");
    workspace.write("e.yaml", R"(
grid:
  dataset: {path: data.tsv, language: en}
  model: [{lists: weak.tsv, name: weak}, {lists: fair.tsv, name: fair}, {lists: good.tsv, name: good}]
  ranker: [model_order, {frequency: {list: counts.txt}}]
)");
    ok("run e.yaml");
  }

  template <typename Words>
  void write_rows(const std::string& file, const Words& words_of_row) const {
    std::string text;
    for (std::size_t row = 0; row < 120; ++row)
      text += fmt::format("Hall {} is vast.\tvast\t{}\n", row + 1, words_of_row(row));
    workspace.write(file, text);
  }

  std::string ok(const std::string& arguments) const { return workspace.printed(arguments); }

  /// The message of a command that must fail.
  std::string refusal(const std::string& arguments) const {
    const Finished finished = workspace.lexgrid(arguments);
    EXPECT_NE(finished.status, 0) << arguments;
    return finished.errors;
  }

  nlohmann::json tables(const std::string& arguments) const {
    return nlohmann::json::parse(ok(arguments + " --format json")).at("tables");
  }

  /// Each row of the first table, with "|" between its cells, "!" after the best and "*" after a significant one.
  std::vector<std::string> rows(const std::string& arguments) const {
    std::vector<std::string> lines;
    const nlohmann::json table = tables(arguments).at(0);
    for (const nlohmann::json& row : table.at("rows")) {
      std::string& line = lines.emplace_back();
      for (const nlohmann::json& cell : row.at("cells")) {
        line += fmt::format("{}{}{}|", cell.value("text", ""), cell.contains("best") ? "!" : "",
                            cell.contains("significant") ? "*" : "");
      }
      line.pop_back();
    }
    return lines;
  }

  void import_awkward_names() const {
    for (const char* name : awkward_names) ok("import fair.tsv --dataset data.tsv --name " + shell_word(name));
  }

  Workspace workspace;
};

}  // namespace lexgrid::test
