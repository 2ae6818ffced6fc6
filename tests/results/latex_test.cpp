#include "core/text.h"
#include "results/tables/latex_format.h"
#include "results/tables/latex_macros.h"
#include "results/tables/latex_text.h"
#include "tests/support/helpers.h"

namespace lexgrid::test {
namespace {

/// The lines from the top rule to the bottom one, without those two.
std::string latex_rows(const Sheet& sheet) {
  const std::string text = to_latex({&sheet, 1});
  const std::size_t start = text.find("\\toprule\n") + 9;
  return text.substr(start, text.find("\\bottomrule") - start);
}

/// All that TeX does not skip as a comment.
std::string typeset_part(const std::string& text) {
  std::string kept;
  for (const std::string_view line : split(text, '\n')) {
    if (!line.starts_with('%')) kept += std::string(line) + '\n';
  }
  return kept;
}

SheetColumn share_column(const std::string& name, const std::string& group = "") {
  return {name, group, true, true};
}

TEST(Latex, NumbersLoseTheirZeroAndKeepTheirPointsInLine) {
  const Sheet sheet{.columns = {{"System"}, share_column("A"), {"Percent", "", true}, {"Count", "", true}},
                    .rows = {{{{"a"}, {.text = "1.000", .best = true}, {.text = "0.5", .significant = true}, {"7"}}},
                             {{{"b"}, {.text = "0.49", .second_best = true}, {"-10.5"}, {"120"}}, "", {}, {"abc"}},
                             plain_row({"c"})}};
  EXPECT_EQ(latex_rows(sheet), R"(System & A & Percent & Count \\
\midrule
a & \textbf{1.000} & \hphantom{$+$0}0.5\rlap{$^{*}$} & \hphantom{00}7 \\
b & \hphantom{0}\underline{.49}\hphantom{0} & $-$10.5 & 120 \\ % abc
c & -- & -- & -- \\
)");
}

TEST(Latex, AMarkStandsAtTheWidestPlaceForWhichItHolds) {
  const Caveat partial{"partial", "Only the first 5 rows of a.", "First 5 only."};
  const Caveat quoted{"quoted", "Quoted."};
  const auto row = [&](const std::string& name, const std::string& group, const Caveats& more) {
    SheetRow made{
        {{name}, {.text = "0.1", .caveats = {partial}}, {.text = "0.2", .caveats = {partial, stand_in_caveat(name)}}},
        group,
        more};
    return made;
  };
  const Sheet sheet{.columns = {{"System"}, share_column("ACC@1", "English"), share_column("ACC@1", "Spanish")},
                    .rows = {row("a", "Theirs", {quoted}), row("b", "Theirs", {quoted}), row("c", "Ours", {}),
                             row("d", "Ours", {bound_caveat("gold")})},
                    .print = {.caption = {"Scores."}}};
  EXPECT_EQ(latex_rows(sheet), R"( & \multicolumn{2}{c@{}}{ACC@1} \\
\cmidrule(l){2-3}
System & English & Spanish$^{\dagger}$ \\
\midrule
\multicolumn{3}{@{}l@{}}{\textit{Theirs}$^{\ddagger}$} \\
a & .1 & .2 \\
b & .1 & .2 \\
\midrule
\multicolumn{3}{@{}l@{}}{\textit{Ours}} \\
c & .1 & .2 \\
d$^{\mathsection}$ & .1 & .2 \\
)");
  const std::string legend =
      R"(First 5 only. $^{\dagger}$Run with stand-in models or resources. $^{\ddagger}$Quoted. $^{\mathsection}$Oracle bound, not a result.})";
  EXPECT_THAT(to_latex({&sheet, 1}),
              AllOf(HasSubstr("\\footnotesize " + legend), HasSubstr("\n% Only the first 5 rows of a.\n")));
  EXPECT_THAT(to_latex_float({&sheet, 1}, {"Mine: {suggested}", "tab:x", true}),
              AllOf(HasSubstr("\\begin{table*}"), HasSubstr("\\caption{Mine: Scores. " + legend + "\n\\label{tab:x}\n"),
                    Not(HasSubstr("\\footnotesize"))));
}

TEST(Latex, ARepeatedFirstLabelMakesABlock) {
  const Sheet sheet{
      .columns = {{"Language"}, {"System"}, share_column("A")},
      .rows = {plain_row({"en", "a", "0.1"}), plain_row({"en", "b", "0.2"}), plain_row({"Theirs", "", "0.3"})}};
  EXPECT_THAT(latex_rows(sheet), testing::EndsWith(R"(en & a & .1 \\
 & b & .2 \\
\midrule
\multicolumn{2}{@{}l}{Theirs} & .3 \\
)"));
}

TEST(Latex, ProvenanceIsInCommentsAlone) {
  const Sheet sheet{"e on a: 5 instances, data 12345678",
                    "filter: x",
                    {{"System"}},
                    {plain_row({"a"})},
                    {"A long note."},
                    "lexgrid:1",
                    {.caption = {"Scores on a."}}};
  const std::string text = to_latex({&sheet, 1});
  for (const char* part : {"12345678", "filter: x", "A long note.", "lexgrid:1"}) {
    EXPECT_THAT(text, HasSubstr(part));
    EXPECT_THAT(typeset_part(text), Not(HasSubstr(part)));
  }
  EXPECT_THAT(text, AllOf(HasSubstr("\\gdef\\lexgridcaption{Scores on a.}"), Not(HasSubstr("\\small"))));
}

TEST(Latex, HostileTextIsEscapedWhereverItIsTypeset) {
  const auto written = [](const std::string& text) {
    const Sheet sheet{text,   text, {{text, text}, share_column("a")}, {{{{text}, {"1"}}, text, {{"note", text}}}},
                      {text}, "",   {text, {text}, {text + '!'}}};
    const std::array both{sheet, sheet};
    return typeset_part(to_latex(both) + to_latex_float(both, {text}) +
                        figure_float("a.pdf", {{text}, {text}}, {}, {&text, 1}));
  };
  const std::string escaped =
      R"(\textbackslash{}input\{x\}\%\&\$\#\_\textasciitilde{}\textasciicircum{} {[}{*}-\kern0pt{}-)";
  std::string expected = written("WORD-");
  for (std::size_t at = expected.find("WORD"); at != std::string::npos; at = expected.find("WORD", at))
    expected.replace(at, 5, escaped);
  EXPECT_EQ(written("\\input{x}%&$#_~^\n[*--"), expected);
}

TEST(Latex, SignsThatPdfLatexLacksBecomeMathematics) {
  EXPECT_EQ(latex::escape("α≥1 Καλά"), "$\\alpha$$\\geq$1 Καλά");
}

TEST(Latex, ANumberedNameMakesNoKey) {
  const Sheet sheet{.columns = {{"Context"}, share_column("A")},
                    .rows = {plain_row({"Template 1", "0.1"}), plain_row({"Copy", "0.2"})},
                    .print = {.numbered_names = {"Template 1"}}};
  Macros macros;
  macros.add_table("t", {&sheet, 1});
  EXPECT_THAT(macros.to_latex("1"),
              AllOf(HasSubstr("\\lexgridset{t/Copy/A}"), Not(HasSubstr("\\lexgridset{t/Template"))));
}

TEST(Latex, AKeyThatTwoNumbersHaveIsNotSet) {
  const Sheet sheet{
      .columns = {{"System"}, {"@3", "MAP", true, true, "MAP@3"}},
      .rows = {{{{"a #1"}, {.text = "0.5", .p_value = 0.02, .difference = "-0.1"}}, "", {bound_caveat("gold")}},
               plain_row({"b", "0.1"}),
               plain_row({"b", "0.2"})}};
  Macros macros;
  macros.add_table("t", {&sheet, 1});
  EXPECT_THAT(macros.to_latex("1"),
              AllOf(HasSubstr("\\lexgridset{t/a 1/MAP@3}{.5}% A bound from the gold oracle"),
                    HasSubstr("\\lexgridset{t/a 1/MAP@3/difference}{\\ensuremath{{-}}.1}"),
                    HasSubstr("\\lexgridset{t/a 1/MAP@3/p}{.0200}"), Not(HasSubstr("\\lexgridset{t/b"))));
}

}  // namespace
}  // namespace lexgrid::test
