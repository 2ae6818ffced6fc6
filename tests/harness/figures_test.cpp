#include "tests/harness/results_fixture.h"

namespace lexgrid::test {
namespace {

class Figures : public Results {
 protected:
  std::vector<std::string> texts_in(const std::string& file) const {
    return ask_results_reference("svg_texts", {{"text", contents_of(workspace / file)}});
  }

  std::string output_for(const std::string& program, const std::string& file) const {
    return shell(program + ' ' + shell_word(workspace / file)).output;
  }
};

TEST_F(Figures, TheSameInputGivesTheSameBytesOnAnotherDay) {
  for (const std::string ending : {"svg", "pdf", "png"}) {
    ok("plot e.yaml bounds --output first." + ending);
    ASSERT_EQ(workspace
                  .lexgrid("plot e.yaml bounds --output second." + ending,
                           "TZ=Asia/Tokyo " + workspace.preload("later_clock"))
                  .status,
              0);
    EXPECT_TRUE(contents_of(workspace / ("first." + ending)) == contents_of(workspace / ("second." + ending)))
        << ending;
  }
  REQUIRE(has_program("pdfinfo"), "pdfinfo");
  EXPECT_THAT(output_for("pdfinfo", "first.pdf"), AllOf(HasSubstr("Pages:"), Not(HasSubstr("Date"))));
}

TEST_F(Figures, TakeASizeAndEmbedTheirFonts) {
  REQUIRE(has_program("pdfinfo") && has_program("pdffonts"), "pdfinfo and pdffonts");
  for (const auto& [options, size] : {std::pair("", "218 x "), std::pair("--two-column", "453 x "),
                                      std::pair("--width 4in --height 200pt --font-size 9", "288 x 200 pts")}) {
    ok(fmt::format("plot e.yaml k --output k.pdf {}", options));
    EXPECT_THAT(output_for("pdfinfo", "k.pdf"), HasSubstr(size));
    EXPECT_THAT(output_for("pdffonts", "k.pdf"), testing::ContainsRegex("DejaVuSans[^\n]* yes yes yes"));
  }
  EXPECT_THAT(refusal("plot e.yaml k --width 12"), HasSubstr("with its unit"));
  EXPECT_THAT(refusal("plot e.yaml k --height 2cm"), HasSubstr("needs a height of"));
  EXPECT_THAT(refusal("plot e.yaml k --font 'No Such Font' --output k.pdf"),
              HasSubstr("'No Such Font' is not installed"));
}

TEST_F(Figures, NotesGoToTheCaptionAndASharedMarkStandsOnce) {
  REQUIRE_PYTHON();
  ok("run e.yaml --limit 50 --set name=pilot");
  ok("tag chosen-on-test experiment=pilot,model=good,ranker=model_order");
  const std::string caption = ok("plot intervals --experiment pilot --where ranker=model_order");
  std::vector<std::string> texts = texts_in("intervals.svg");
  std::erase_if(texts, [](const std::string& text) { return text.empty() || text.find('.') == 1; });
  EXPECT_THAT(texts, testing::UnorderedElementsAre("good†", "fair", "weak", "ACC@1 (partial)"));
  EXPECT_THAT(caption, AllOf(testing::StartsWith("ACC@1 on data.tsv (first 50 instances)."),
                             HasSubstr("First 50 instances only."), HasSubstr("† Chosen on the test data.")));
}

TEST_F(Figures, AHeatMapTakesLanguagesForAnAxis) {
  REQUIRE_PYTHON();
  workspace.write("part.tsv", "Hall 1 is vast.\tvast\tbig\nHall 120 is vast.\tvast\tbig\n");
  ok("run e.yaml --set 'dataset={path: part.tsv, language: es}'");
  ok("plot heatmap --columns language --mean macro --where ranker=model_order");
  EXPECT_THAT(texts_in("heatmap.svg"),
              testing::IsSupersetOf({"English", "Spanish", "good", ".7500", ".5000", ".6250"}));
}

TEST_F(Figures, AnyScriptDrawsOrTheMessageNamesItsFont) {
  REQUIRE(has_program("pdftotext"), "pdftotext");
  ok("plot e.yaml intervals --where ranker=model_order --label good=Хорошо --label fair=Καλά --output a.pdf");
  EXPECT_THAT(shell("pdftotext " + shell_word(workspace / "a.pdf") + " -").output,
              AllOf(HasSubstr("Хорошо"), HasSubstr("Καλά")));

  // Fontconfig is left with a folder that has no fonts.
  workspace.write("fonts.conf", "<fontconfig><dir>no-fonts</dir><cachedir>font-cache</cachedir></fontconfig>");
  const std::string command = "plot e.yaml intervals --label good=හොඳ --output b.";
  EXPECT_THAT(workspace.lexgrid(command + "png", "FONTCONFIG_FILE=$PWD/fonts.conf").errors,
              HasSubstr("Noto Sans Sinhala"));
  EXPECT_EQ(workspace.lexgrid(command + "svg", "FONTCONFIG_FILE=$PWD/fonts.conf").status, 0);
}

}  // namespace
}  // namespace lexgrid::test
