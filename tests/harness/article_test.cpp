#include "core/text.h"
#include "tests/harness/results_fixture.h"

namespace lexgrid::test {
namespace {

Finished compile_latex(const Workspace& folder, const std::string& name) {
  return shell(fmt::format("cd {} && pdflatex -halt-on-error -no-shell-escape -interaction=nonstopmode {}",
                           shell_word(folder.path()), name));
}

std::string text_of_pdf(const fs::path& file) {
  return shell("pdftotext -layout " + shell_word(file) + " -").output;
}

TEST(Article, TheExampleFillsTwoPagesWithNoOverfullBox) {
  REQUIRE_PUBLIC_DATA();
  REQUIRE(has_program("pdftotext"), "pdftotext");
  REQUIRE(shell("kpsewhich booktabs.sty ptmr8t.tfm").status == 0, "pdflatex with booktabs and Times");
  REQUIRE_MODELS("google-bert/bert-base-uncased", "FacebookAI/roberta-base", "FacebookAI/xlm-roberta-base");
  const Workspace workspace;
  for (const char* file : {"Makefile", "paper.tex", "paper.yaml"})
    workspace.write(file, contents_of(source_folder() / "examples/paper" / file));
  workspace.write("make.sh", "make LEXGRID=\"'$1'\"\n");
  const Finished made = workspace.lexgrid("", keep_cache() + " sh make.sh");
  ASSERT_EQ(made.status, 0) << made.errors << made.output;
  EXPECT_THAT(made.errors, Not(HasSubstr("warning")));
  EXPECT_THAT(contents_of(workspace / "paper.log"),
              AllOf(HasSubstr("(2 pages"), Not(HasSubstr("Overfull")), Not(HasSubstr("undefined")),
                    Not(HasSubstr("pdfTeX warning"))));
  // These are UniHD's scores on the leaderboard.
  EXPECT_THAT(text_of_pdf(workspace / "paper.pdf"),
              AllOf(testing::ContainsRegex("UniHD \\(GPT-3\\) +81.0 +58.3"), HasSubstr("the 81.0 of"),
                    HasSubstr("w/o thesaurus"), HasSubstr("Macro mean")));
}

using Articles = Results;

TEST_F(Articles, TheTextQuotesNumbersAndStopsAtOneThatIsGone) {
  REQUIRE(has_program("pdflatex") && has_program("pdftotext"), "pdflatex with booktabs, and pdftotext");
  const auto write_paper = [&](const char* model) {
    workspace.write("p.yaml", fmt::format(R"(include: e.yaml
name: e
tables:
  t: {{rows: model, metrics: ACC@1, where: {{ranker: model_order, model: [weak, {}]}}, label: {{weak: "Ré & a_b"}}}}
)",
                                          model));
    return workspace.lexgrid("paper p.yaml --output out").status;
  };
  workspace.write("main.tex", R"(\documentclass{article}\usepackage{booktabs}\input{out/lexgrid-macros}\begin{document}
From \lexgrid{t/Ré & a_b/ACC@1} to $\lexgrid{t/good/ACC@1}$.
\begin{table}\input{out/t}\caption{Mine. \lexgridcaption}\end{table}\end{document})");
  ASSERT_EQ(write_paper("good"), 0);
  ASSERT_EQ(compile_latex(workspace, "main").status, 0);
  EXPECT_THAT(text_of_pdf(workspace / "main.pdf"),
              AllOf(HasSubstr("From .2500 to .7500."), HasSubstr("Mine. Scores on data.tsv (120 instances).")));

  ASSERT_EQ(write_paper("fair"), 0);
  EXPECT_THAT(compile_latex(workspace, "main").output, HasSubstr("No number has the key t/good/ACC@1"));
  ASSERT_EQ(write_paper("good"), 0);
  ASSERT_EQ(write_paper("misspelt"), 1);
  EXPECT_THAT(compile_latex(workspace, "main").output, HasSubstr("No number has the key"));
}

TEST_F(Articles, EveryCommandsLatexFitsANarrowColumn) {
  REQUIRE(has_program("pdflatex"), "pdflatex with booktabs");
  workspace.write("p.yaml", R"(include: e.yaml
published:
  source: Their table
  tolerance: 0
  metrics: [ACC@1]
  rows: {Theirs: {cell: {model: weak, ranker: model_order}, values: 0.26}}
)");
  const std::string one = " model=weak,ranker=model_order";
  std::string inputs;
  for (const std::string& command : std::vector<std::string>{
           "table e.yaml --intervals", "compare e.yaml" + one, "breakdown e.yaml --by agreement" + one,
           "select e.yaml --folds 2", "reproduce p.yaml", "diff e.yaml model=good,ranker=model_order" + one,
           "analyze e.yaml --no-models" + one}) {
    const std::string name = std::string(split(command, ' ').front()) + "-out";
    ok(fmt::format("{} --output {}.tex", command, name));
    inputs += fmt::format("\\input{{{}}}\n", name);
  }
  workspace.write(
      "main.tex",
      "\\documentclass[twocolumn]{article}\\usepackage{booktabs,graphicx}\\raggedbottom\\begin{document}\n" + inputs +
          "\\end{document}");
  const Finished tex = compile_latex(workspace, "main");
  EXPECT_EQ(tex.status, 0) << tex.output;
  EXPECT_THAT(tex.output, Not(HasSubstr("Overfull \\hbox")));
  EXPECT_THAT(contents_of(workspace / "reproduce-out.tex"),
              AllOf(HasSubstr("Theirs & Published & .2600"), HasSubstr(" & Ours$^{\\dagger}$ & .2500"),
                    HasSubstr("Differs from the published value")));
  EXPECT_THAT(ok("reproduce p.yaml --set candidates=2 --format latex --caption Mine."),
              HasSubstr("\\caption{Mine. Run with -\\kern0pt{}-set candidates=2."));
}

/// Returns the labels of each row of the file's LaTeX table, with "-" for each rule, after a run with tiny stand-ins.
std::vector<std::string> cental_rows(const std::string& table) {
  const Workspace workspace;
  std::string text = fmt::format("include: {}\nstand_ins:\n  google/pegasus-xsum: ./bart\n",
                                 (source_folder() / "experiments/cental" / table).string());
  workspace.copy_model(tiny_model("bart"), "bart");
  // The members of a pool must differ.
  constexpr std::array tiny{"bert", "bert-other-weights", "roberta"};
  std::size_t count = 0;
  for (const char* model :
       {"google-bert/bert-base-uncased", "google-bert/bert-large-uncased", "FacebookAI/roberta-base",
        "FacebookAI/roberta-large", "dccuchile/bert-base-spanish-wwm-cased", "dccuchile/bert-base-spanish-wwm-uncased",
        "neuralmind/bert-base-portuguese-cased", "neuralmind/bert-large-portuguese-cased", "cc.en.300", "cc.es.300",
        "cc.pt.300"}) {
    workspace.copy_model(tiny_model(tiny.at(count % tiny.size())), fmt::format("m{}", count));
    text += fmt::format("  {}: ./m{}\n", model, count++);
  }
  workspace.write("t.yaml", text);
  workspace.printed("run t.yaml --stand-ins");
  const std::string latex = workspace.printed("table t.yaml --stand-ins --format latex");
  EXPECT_THAT(
      latex,
      HasSubstr(
          R"( &  &  & \multicolumn{3}{c}{MAP} & \multicolumn{3}{c}{Potential} & \multicolumn{3}{c}{Accuracy} &  \\)"));
  EXPECT_THAT(latex, HasSubstr(R"(Lang & Method & @1 & @3 & @5 & @10 & @3 & @5 & @10 & @1 & @2 & @3 & Rank \\)"));
  std::vector<std::string> rows;
  for (const std::string_view line : split(latex, '\n')) {
    if (line == "\\midrule") rows.emplace_back("-");
    if (line.find("\\\\ % ") == std::string::npos) continue;
    const auto cells = split(line, '&');
    rows.emplace_back(trim(fmt::format("{}{}", cells[0], trim(split(cells[1], '$').front()))));
  }
  return rows;
}

TEST(FullCentalLayout, Table3HasThePapersRowsAndGroups) {
  REQUIRE_PUBLIC_DATA();
  REQUIRE_PYTHON();
  EXPECT_THAT(cental_rows("table3.yaml"),
              ElementsAre("-", "EN QE BERT-L 1", "QE BERT-L 2", "QE RoBERTa-L 1", "QE RoBERTa-L 2", "-", "PT QE BERT 1",
                          "QE BERT 2", "-", "EN Repeat B U", "Repeat L U", "Repeat RoBERTa-B", "Repeat RoBERTa-L", "-",
                          "ES Repeat C", "Repeat U", "-", "PT Repeat B", "Repeat L", "-", "EN Paraphrase"));
}

TEST(FullCentalLayout, Table4HasThePapersRowsAndGroups) {
  REQUIRE_PUBLIC_DATA();
  REQUIRE_PYTHON();
  EXPECT_THAT(cental_rows("table4.yaml"),
              ElementsAre("-", "EN SS+Vote", "Vote", "Ranking", "-", "ES SS+Vote", "Vote", "Ranking", "Ranking CL", "-",
                          "PT SS+Vote", "Vote", "Ranking", "Ranking CL"));
}

}  // namespace
}  // namespace lexgrid::test
