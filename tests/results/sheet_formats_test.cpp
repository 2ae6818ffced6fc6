#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "results/report/report.h"
#include "results/tables/csv.h"
#include "results/tables/sheet.h"
#include "tests/results/listed_runs_fixture.h"

namespace lexgrid::test {
namespace {

/// Has one of everything that a sheet can hold.
std::vector<Sheet> full_sheet() {
  const Caveat partial{"partial", "Only some rows."};
  return {{.title = "Scores",
           .subtitle = "ranker: vote",
           .columns = {{"model"}, {"ACC@1", "en", true}, {"gain", "en", true}},
           .rows = {{.entries = {{"bért"},
                                 {.text = "0.50", .spread = "0.01", .p_value = 0.02, .significant = true, .best = true},
                                 {"+0.25"}},
                     .group = "Ours",
                     .runs = {"abc"}},
                    {.entries = {{"gpt"}, {}, {.text = "-0.10", .caveats = {partial}}},
                     .group = "Ours",
                     .caveats = {{"stand-in", "B for A."}, partial}}},
           .notes = {"Floored."},
           .signature = "lexgrid:1"}};
}

/// Has the text in every place that a user's words can reach.
std::vector<Sheet> sheet_saying(const std::string& text) {
  return {{.title = text,
           .subtitle = text,
           .columns = {{text, text}},
           .rows = {{.entries = {{text}}, .group = text, .caveats = {{"note", text}}}},
           .notes = {text}}};
}

/// Expects a format to write `hostile` as `escaped` in every place where it would write a harmless word.
void expect_escaped(std::string (*write)(std::span<const Sheet>), const std::string& hostile,
                    const std::string& escaped) {
  const std::string word = "WORD";
  std::string expected = write(sheet_saying(word));
  std::size_t places = 0;
  for (std::size_t at = expected.find(word); at != std::string::npos; at = expected.find(word, at + escaped.size())) {
    expected.replace(at, word.size(), escaped);
    ++places;
  }
  EXPECT_EQ(places, 8);
  EXPECT_EQ(write(sheet_saying(hostile)), expected);
}

TEST(SheetFormats, TextAlignsByCharactersAndNumbersEachNoteOnce) {
  EXPECT_EQ(to_text(full_sheet()), R"(Scores
ranker: vote

       en
model  ACC@1         gain

Ours:
bért   0.50 ± 0.01*  +0.25
gpt    -             -0.10[1]  stand-in [2], partial [1]

[1] Only some rows.
[2] B for A.
Floored.
lexgrid:1
)");
}

TEST(SheetFormats, Markdown) {
  EXPECT_EQ(to_markdown(full_sheet()), R"(**Scores** (ranker: vote)

| model | en: ACC@1 | en: gain | notes |
| --- | --: | --: | --- |
| *Ours* |  |  |  |
| bért | **0.50 ± 0.01**\* | +0.25 |  |
| gpt | - | -0.10\[1\] | stand-in \[2\], partial \[1\] |

\[1\] Only some rows.\
\[2\] B for A.\
Floored.\
`lexgrid:1`
)");
}

TEST(SheetFormats, CsvRepeatsTheNotesOnEveryRow) {
  EXPECT_EQ(to_csv(full_sheet()),
            "group,model,en: ACC@1,en: ACC@1 sd,en: ACC@1 p,en: gain,en: gain sd,en: gain p,marks,notes,table,"
            "table notes,signature\n"
            "Ours,bért,0.50,0.01,0.02,+0.25,,,,,\"Scores; ranker: vote\",Floored.,lexgrid:1\n"
            "Ours,gpt,,,,-0.10,,,\"stand-in; partial; en: gain: partial\",B for A. Only some rows. en: gain: Only some "
            "rows.,\"Scores; ranker: vote\",Floored.,lexgrid:1\n");
}

TEST(SheetFormats, CsvJoinsSheetsByTheirHeadings) {
  const std::vector<Sheet> sheets{{.title = "One", .columns = {{"a"}, {"notes"}}, .rows = {plain_row({"1", "mine"})}},
                                  {.title = "Two", .columns = {{"b"}, {"a"}}, .rows = {plain_row({"2", "3"})}}};
  EXPECT_EQ(to_csv(sheets), "a,notes,marks,notes_,table,table notes,signature,b\n1,mine,,,One,,,\n3,,,,Two,,,2\n");
}

TEST(SheetFormats, JsonGivesNumbersAsNumbers) {
  EXPECT_EQ(nlohmann::json::parse(to_json(full_sheet())), nlohmann::json::parse(R"({"format": 1, "tables": [{
    "title": "Scores", "subtitle": "ranker: vote", "signature": "lexgrid:1", "notes": ["Floored."],
    "columns": [{"name": "model", "group": "", "numeric": false}, {"name": "ACC@1", "group": "en", "numeric": true},
                {"name": "gain", "group": "en", "numeric": true}],
    "rows": [
      {"group": "Ours", "runs": ["abc"], "marks": [],
       "cells": [{"text": "bért"},
                 {"text": "0.50", "value": 0.5, "sd": 0.01, "p": 0.02, "significant": true, "best": true},
                 {"text": "+0.25", "value": 0.25}]},
      {"group": "Ours", "runs": [],
       "marks": [{"kind": "stand-in", "note": "B for A."}, {"kind": "partial", "note": "Only some rows."}],
       "cells": [{"text": "gpt"}, {"text": "", "value": null},
                 {"text": "-0.10", "value": -0.1, "marks": [{"kind": "partial", "note": "Only some rows."}]}]}]}]})"));
}

TEST(SheetFormats, ACaveatOfEveryRowStandsOnce) {
  const Caveats partial{{"partial", "Only some rows."}};
  const std::vector<Sheet> sheets{
      {.title = "T", .columns = {{"a"}}, .rows = {{{{"1"}}, "", partial}, {{{"2"}}, "", partial}}}};
  EXPECT_EQ(to_text(sheets), "T\n\na\n1\n2\n\nAll rows, partial: Only some rows.\n");
}

TEST(SheetFormats, GiveDifferencesAndIntervals) {
  const Entry entry{.text = "0.50", .second_best = true, .difference = "-0.10", .low = "0.40", .high = "0.60"};
  const std::vector<Sheet> sheets{{.title = "T", .columns = {{"a", "", true}}, .rows = {{{entry}}}}};
  EXPECT_EQ(to_text(sheets), "T\n\na\n0.50 (-0.10) [0.40, 0.60]\n");
  EXPECT_THAT(to_markdown(sheets), HasSubstr(R"(| <ins>0.50</ins> (-0.10) \[0.40, 0.60\] |)"));
  EXPECT_THAT(to_csv(sheets),
              AllOf(testing::StartsWith("a,a difference,a low,a high,"), HasSubstr("\n0.50,-0.10,0.40,0.60,")));
  EXPECT_THAT(to_json(sheets), HasSubstr(R"("second_best":true,"difference":-0.1,"interval":[0.4,0.6])"));
}

TEST(SheetFormats, LeaveOutThePartsThatASheetLacks) {
  const std::vector<Sheet> sheets{{.title = "Bare", .columns = {{"a"}}, .rows = {plain_row({"1"})}},
                                  {.title = "Empty", .columns = {{"a"}}, .notes = {"No rows."}}};
  EXPECT_EQ(to_text(sheets), "Bare\n\na\n1\n\nEmpty\n\nNo rows.\n");
  EXPECT_EQ(to_markdown(sheets), "**Bare**\n\n| a |\n| --- |\n| 1 |\n\n**Empty**\n\n| a |\n| --- |\n\nNo rows.\n");
}

TEST(SheetFormats, AListingLetsAShortRowRunPastItsColumn) {
  EXPECT_EQ(format_listing({{"a", "b", "c"}, {}, {"file", "a/long/path"}, {"x\ny", "12", ""}}, "  "),
            "  a     b   c\n\n  file  a/long/path\n  x y   12\n");
}

TEST(SheetFormats, HostileTextStaysText) {
  expect_escaped(to_text, "a\nb\x1b[2J\tc", "a b [2J c");
  expect_escaped(to_markdown, "<b>|[x](y)*_`\\&~$#\n-", R"(\<b\>\|\[x\](y)\*\_\`\\\&\~\$\# -)");
  expect_escaped(to_json, "\"}]\\\n\xFF", "\\\"}]\\\\\\n\uFFFD");
}

TEST(SheetFormats, NoCsvCellRunsAsAFormula) {
  EXPECT_EQ(to_csv(sheet_saying("=1")),
            "group,'=1: =1,marks,notes,table,table notes,signature\n'=1,'=1,note,'=1,\"'=1; =1\",'=1,\n");
  for (const std::string formula : {"+1", "-1", "@A1", " =1"}) EXPECT_EQ(csv_text(formula), '\'' + formula);
  EXPECT_EQ(csv_text("\t=1"), "\"'\t=1\"");
  EXPECT_EQ(csv_text("say \"a\",\nb"), "\"say \"\"a\"\",\nb\"");
}

using HtmlSheets = ListedRuns;

TEST_F(HtmlSheets, HoldHostileTextAsDataThatCannotEndItsElement) {
  const std::string hostile = "</script><img src=x><!--";
  workspace.write("data.tsv", "A vast " + hostile + " hall.\tvast\tbig\nA vast sea.\tvast\twide\n");
  workspace.write("a.tsv", "A vast " + hostile + " hall.\tvast\tbig\nA vast sea.\tvast\tbig\n");
  workspace.printed("import a.tsv --dataset data.tsv --language en --name " + shell_word(hostile));
  const std::string page = make_report(reader(), {run_of("imported")}, {.metrics = parse_metrics("ACC@1")}, {});

  const std::string opening = R"(<script id="data" type="application/json">)";
  const std::size_t start = page.find(opening) + opening.size();
  const auto section = nlohmann::json::parse(page.substr(start, page.find('<', start) - start)).at(0);
  EXPECT_EQ(section["instances"][0]["parts"][2], ' ' + hostile + " hall.");
  const nlohmann::json& cells = section["table"]["rows"][0]["cells"];
  EXPECT_TRUE(std::ranges::any_of(cells, [&](const nlohmann::json& cell) { return cell["text"] == hostile; })) << cells;
  EXPECT_EQ(cells.back()["value"], 0.5);
  EXPECT_THAT(page, Not(HasSubstr("<img src=x>")));
}

}  // namespace
}  // namespace lexgrid::test
