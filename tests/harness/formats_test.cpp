#include "core/text.h"
#include "tests/harness/results_fixture.h"

namespace lexgrid::test {
namespace {

using testing::IsSupersetOf;

class Formats : public Results {
 protected:
  void SetUp() override {
    Results::SetUp();
    import_awkward_names();
  }

  Finished in_workspace(const std::string& command) const {
    return shell("cd " + shell_word(workspace.path()) + " && " + command);
  }

  static std::vector<std::string> parse(const std::string& question, const std::string& text) {
    return ask_results_reference(question, {{"text", text}});
  }

  /// Opens the report, runs the script in it and returns what that gives.
  std::string in_browser(const std::string& script) const {
    workspace.write(
        "driven.html",
        fmt::format("{}<script>document.body.textContent = 'RESULT ' + encodeURIComponent((() => {{{}}})())</script>",
                    contents_of(workspace / "report.html"), script));
    const Finished page = in_workspace(
        "HOME=$PWD chromium --headless --no-sandbox --disable-gpu --disable-background-networking "
        "--disable-component-update "
        "--host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=profile --dump-dom file://$PWD/driven.html");
    const std::size_t start = page.output.find("<body>RESULT ");
    if (start == std::string::npos) return "the script failed: " + page.errors;
    std::string text;
    for (std::size_t i = page.output.find(' ', start) + 1; page.output.at(i) != '<'; ++i) {
      text += page.output[i] == '%' ? static_cast<char>(std::stoi(page.output.substr(i + 1, 2), nullptr, 16))
                                    : page.output[i];
      if (page.output[i] == '%') i += 2;
    }
    return std::string(trim(text));
  }
};

TEST_F(Formats, NamesStayTextInPlainFormats) {
  REQUIRE_PYTHON();
  const std::string command = "table --experiment imported --rows name --format ";
  EXPECT_THAT(parse("markdown_cells", ok(command + "markdown")), IsSupersetOf(awkward_names));
  const nlohmann::json json = tables("table --experiment imported --rows name").at(0).at("rows");
  const nlohmann::json csv = ask_results_reference("csv_rows", {{"text", ok(command + "csv")}});
  for (std::size_t i = 0; i < awkward_names.size(); ++i) {
    const std::string name = awkward_names.at(i);
    EXPECT_THAT(ok(command + "text"), HasSubstr('\n' + name + ' '));
    EXPECT_EQ(json[i]["cells"][0]["text"], name);
    EXPECT_EQ(csv[i]["name"], name == "=1+1" ? "'=1+1" : name);
    EXPECT_EQ(csv[i]["ACC@1"], "0.3000");
  }
}

TEST_F(Formats, TeXCompilesEveryKindOfTableAndPlot) {
  REQUIRE(has_program("pdflatex") && has_program("pdftotext"), "pdflatex with booktabs, and pdftotext");
  ok("run e.yaml --set 'candidates=[1, 2]'");
  workspace.write("paper.yaml", R"(
tables:
  a: {baseline: UoM&MMU, with_bounds: ranking, metrics: ACC@1, where: {candidates!: [1, 2]}}
  b: {experiment: e, rows: model, columns: ranker, group: candidates, metrics: [ACC@1, MAP@3]}
  c: {compare: ["model=good,ranker=model_order,candidates=20", "=1+1"]}
  d: {breakdown: <script>, by: agreement}
plots:
  e: {kind: k, experiment: imported}
  f: {kind: heatmap, experiment: e, columns: ranker, best: true}
  g: {kind: intervals, experiment: imported}
  h: {kind: bounds, experiment: imported}
  i: {kind: curve, experiment: e}
)");
  ok("paper paper.yaml --output .");
  const auto compiled = [&](const std::string& packages, const std::string& more) {
    workspace.write("main.tex", fmt::format(R"(\documentclass{{article}}\usepackage{{{}}}\begin{{document}}
\input{{a}}\input{{b}}\input{{c}}\input{{d}}{}\end{{document}})",
                                            packages, more));
    const Finished tex = in_workspace("pdflatex -halt-on-error -no-shell-escape -interaction=nonstopmode main");
    EXPECT_EQ(tex.status, 0) << tex.output;
    return in_workspace("pdftotext -layout main.pdf -").output;
  };
  EXPECT_THAT(compiled("booktabs", ""), AllOf(HasSubstr("UoM&MMU"), HasSubstr("b 100%"), HasSubstr("<script>"),
                                              HasSubstr("=1+1"), HasSubstr("[x]*y*|z"), HasSubstr("$x #1")));
  EXPECT_THAT(contents_of(workspace / "a.tex"), AllOf(HasSubstr("a\\_b 100\\%"), HasSubstr("\\textbf{1.0000}$^{*")));
  std::string pictures;
  for (const char name : std::string("efghi")) pictures += fmt::format("\\par\\includegraphics{{{}}}", name);
  EXPECT_THAT(compiled("booktabs,graphicx", pictures), AllOf(HasSubstr("a_b 100%"), HasSubstr("Ranking oracle")));
}

TEST_F(Formats, NamesStayTextInPlots) {
  REQUIRE_PYTHON();
  for (const std::string kind : {"k", "intervals", "bounds"}) {
    ok("plot --experiment imported " + kind);
    EXPECT_THAT(parse("svg_texts", contents_of(workspace / (kind + ".svg"))), IsSupersetOf(awkward_names)) << kind;
  }
  ok("plot heatmap --columns ranker --label 'good=<b>&' --label 'ACC@1=&#xy'");
  EXPECT_THAT(parse("svg_texts", contents_of(workspace / "heatmap.svg")), IsSupersetOf({"<b>&", ".7500", ".2500"}));
  EXPECT_THAT(refusal("plot k"), HasSubstr("--top 8"));
  EXPECT_THAT(refusal("plot curve"), HasSubstr("no numeric parameter"));
  EXPECT_THAT(refusal("plot time"), HasSubstr("none of these runs was timed"));
}

TEST_F(Formats, TheReportSortsAndBrowsesInChromium) {
  REQUIRE(has_program("chromium"), "chromium");
  ok("import weak.tsv --dataset data.tsv --name '</script><img src=x onerror=document.title=1><!--'");
  ok("report --metrics ACC@1 --where 'ranker!=freq*'");
  const std::string result = in_browser(R"(
    const texts = selector => [...document.querySelectorAll(selector)].map(one => one.textContent).join('|');
    const out = [document.title, texts('#leaderboard td.label')];
    const heading = [...document.querySelectorAll('th button')].find(one => one.textContent === 'ACC@1');
    heading.click();
    heading.click();
    out.push(texts('#leaderboard tr:first-child td.number'), texts('#leaderboard tr:last-child td.number'));
    const outcome = document.getElementById('outcome');
    outcome.value = 'some';
    outcome.onchange();
    document.getElementById('next').click();
    out.push(texts('#count'), texts('#sentence'), texts('#gold .word'), texts('#answers tr:last-child .top'),
             texts('#answers tr:first-child .word'), texts('#answers tr:first-child .miss'), document.images.length);
    return out.join('\n');)");
  const auto lines = split(result, '\n');
  ASSERT_EQ(lines.size(), 11) << result;
  EXPECT_EQ(lines[0], "lexgrid report");
  for (const char* name : awkward_names) EXPECT_THAT(lines[1], HasSubstr(name));
  EXPECT_THAT(lines[1], HasSubstr("</script><img"));
  EXPECT_THAT(std::span(lines).subspan(2), ElementsAre("0.2500", "0.7500", "60 of 120", "Hall 32 is vast.",
                                                       "big 2|huge 1", "big", "red|huge|big", "red", "4"));
}

TEST_F(Formats, TheReportIsCompactAndWorksByKeyboard) {
  REQUIRE(has_program("chromium"), "chromium");
  std::string weights;
  for (int i = 1; i <= 67; ++i) weights += fmt::format("{},", i);
  workspace.write("many.yaml",
                  "include: e.yaml\ngrid: {ranker: {weighted: {weights: {place: -1, spelling: [" + weights + "]}}}}\n");
  ok("run many.yaml --limit 10");
  ok("report many.yaml");
  const std::string result = in_browser(R"(
    const press = key => document.activeElement.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
    const count = selector => document.querySelectorAll(selector).length;
    const shown = () => document.querySelector('[role=tabpanel]:not([hidden])').id;
    const lines = [...document.querySelectorAll('#leaderboard tbody tr')];
    const out = [shown(), lines.length, lines.every(line => line.offsetHeight < 30), count('.mark'), count('.fold[tabindex="0"]')];
    document.querySelector('.fold').focus();
    press('ArrowDown');
    document.activeElement.click();
    out.push(lines[1].nextSibling.textContent.includes('weighted(weights={place=-1,spelling='));
    document.querySelector('[role=tab]').focus();
    press('ArrowRight');
    out.push(shown());
    document.activeElement.click();
    press('ArrowRight');
    out.push(document.getElementById('sentence').textContent, document.documentElement.scrollHeight <= innerHeight);
    return out.join('|');)");
  EXPECT_EQ(result, "leaderboard-panel|201|true|1|1|true|instances-panel|Hall 2 is vast.|true");
}

}  // namespace
}  // namespace lexgrid::test
