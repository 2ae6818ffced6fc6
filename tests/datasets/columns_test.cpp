// One table of gold, in the layouts and containers in which people keep it.
#include <fmt/format.h>

#include "datasets/submission.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

struct Judged {
  std::string target;
  std::array<std::string, 3> words;
  std::string tag;
  std::string note;
};

/// `layout` is a row, in which {s} is the sentence, {t} the target, {a} to {c} the words and {n} the row's number.
std::string laid_out(const std::string& layout) {
  const std::vector<Judged> rows{{"vast", {"big", "big", "huge"}, "ADJ", "checked"},
                                 {"commenced", {"began", "started", "began"}, "VERB", "unsure"},
                                 {"arduous", {"tough", "tiring", "tiring"}, "ADJ", "ask again"},
                                 {"purchased", {"bought", "bought", "got"}, "VERB", "ok"},
                                 {"rapidly", {"fast", "quickly", "fast"}, "ADV", "easy"},
                                 {"sufficient", {"enough", "plenty", "enough"}, "ADJ", "done"}};
  std::string text;
  for (std::size_t number = 1; const Judged& row : rows) {
    text += fmt::format(fmt::runtime(layout + '\n'), fmt::arg("s", "Then it was " + row.target + " indeed."),
                        fmt::arg("t", row.target), fmt::arg("a", row.words[0]), fmt::arg("b", row.words[1]),
                        fmt::arg("c", row.words[2]), fmt::arg("n", number++), fmt::arg("tag", row.tag),
                        fmt::arg("note", row.note));
  }
  return text;
}

class GoldColumns : public testing::Test {
 protected:
  /// Each row's sentence, target and votes.
  static std::string described(const Dataset& dataset) {
    std::string text;
    for (std::size_t row = 0; row < dataset.instances.size(); ++row) {
      text += fmt::format("{}[{}]", dataset.instances[row].before(), dataset.instances[row].target);
      for (const auto& [word, votes] : dataset.gold.at(row).words()) text += fmt::format(" {}:{}", word, votes);
      text += '\n';
    }
    return text;
  }

  std::string read(const std::string& text, const ColumnChoice& columns = {}) {
    return described(parse_dataset(text, "gold", {.language = "en", .columns = columns}, warnings));
  }

  Warnings warnings;
  const std::string clean = read(laid_out("{s}\t{t}\t{a}\t{b}\t{c}"));
};

TEST_F(GoldColumns, AreKnownByTheirHeadingsInAnyOrder) {
  ASSERT_THAT(clean, testing::StartsWith("Then it was [vast] big:2 huge:1\n"));
  for (const auto& [header, row] : std::vector<std::pair<std::string, std::string>>{
           {"Sentence,Target,Ana,Ben,Chen", "{s},{t},{a},{b},{c}"},
           {"Ana;Ben;Chen;Target;Sentence", "{a};{b};{c};{t};{s}"},
           {"id,gold 1,target,POS,gold 2,Comments,gold 3,context", "{n},{a},{t},{tag},{b},{note},{c},{s}"},
           {"sentence,target,language,complexity,Ana,Ben,Chen,note1", "{s},{t},en,0.{n},{a},{b},{c},{note}"},
           {"sentence,target,gold1,gold2,gold3,", "{s},{t},{a},{b},{c},{note}"},
           {"sentence,target,gold1,gold2,gold3,prediction", "{s},{t},{a},{b},{c},red"},
           {"sentence,target,sub1,sub10,sub2", "{s},{t},{a},{c},{b}"},
           {"Frase\tPalavra complexa\tSubstitutos", "{s}\t{t}\t{a}\t{b}\t{c}"}}) {
    EXPECT_EQ(read(header + '\n' + laid_out(row)), clean) << header;
  }
  EXPECT_EQ(read(laid_out(R"({{"id": {n}, "Ana": "{a}", "Ben": "{b}", "Chen": "{c}", "word": "{t}", "text": "{s}"}})")),
            clean);
}

TEST_F(GoldColumns, WithoutAHeaderLeaveOutIdsTagsAndNotes) {
  for (const char* row : {"{s}\t{t}\t{a}\t{b}\t{c}\t{note}", "{s}\t{t}\ten_{n}\t{a}\t{b}\t{c}",
                          "{t}\t{s}\t{a}\t{b}\t{c}", "en\t{s}\t{t}\t{a}\t{b}\t{c}", "{s}\ten\t{t}\t{a}\t{b}\t{c}",
                          "{s}\t{t}\t{tag}\t{a}\t{b}\t{c}", "en_{n}\tenglish\t{s}\t{t}\t0.{n}\t{a}\t{b}\t{c}"}) {
    EXPECT_EQ(read(laid_out(row)), clean) << row;
  }
}

TEST_F(GoldColumns, WithoutAHeaderMayHaveATitle) {
  const std::string rows = laid_out("{s}\t{t}\t{a}\t{b}\t{c}");
  EXPECT_EQ(read("Gold, version 1.2\n\n" + rows), clean);
  EXPECT_THAT(error_of([&] { read("It is vast. vast big\n" + rows); }), HasSubstr("gold:1: the row has no target"));
}

TEST_F(GoldColumns, MayHoldSeveralWordsInACellOrAMarkForNone) {
  for (const char* row :
       {"{s},{t},\"{a}, {b}, {c}\"", "{s},{t},{a},\"{b}; {c}\"", "{s},{t},{a}/{b},{c}",
        "{s},{t},\"['{a}', '{b}', '{c}']\"", "{s},{t},{a},-,{b},n/a,{c},NA", "{s}\t{t}\t\"{a}\t{b}\t{c}\""}) {
    EXPECT_EQ(read(laid_out(row)), clean) << row;
  }
  EXPECT_EQ(read("这里很辽阔。\t辽阔\ta\t3\t宽 大\n他已抵达。\t抵达\tv\t2\t到 来\n"),
            "这里很[辽阔] 宽:1 大:1\n他已[抵达] 到:1 来:1\n");
}

TEST_F(GoldColumns, ThatCannotBeToldAreRefusedWithTheSettingThatReadsThem) {
  const std::string spaced = laid_out("{s}\t{t}\t{a} {b} {c}");
  EXPECT_THAT(error_of([&] { read(spaced); }), AllOf(HasSubstr("gold:1"), HasSubstr("'columns: {split: space}'")));
  EXPECT_EQ(read(spaced, {.split = "space"}), clean);

  const std::string extra = "sentence,target,gold1,gold2,gold3,antonym\n" + laid_out("{s},{t},{a},{b},{c},un{t}");
  EXPECT_THAT(error_of([&] { read(extra); }), AllOf(HasSubstr("gold:1"), HasSubstr("'columns: {ignore: 6}'")));
  EXPECT_EQ(read(extra, {.ignore = {"6"}}), clean);
  EXPECT_EQ(read(extra, {.words = {"3-5"}}), clean);

  EXPECT_EQ(read("Zin;Woord;Uitleg;A;B;C\n" + laid_out("{s};{t};un{t};{a};{b};{c}"),
                 {.sentence = "Zin", .target = "woord", .words = {"4-"}}),
            clean);
}

TEST_F(GoldColumns, OutliveAStrayTabInACommaSeparatedFile) {
  EXPECT_EQ(read(laid_out("{s},{t},{a},{b},{c}") + "It\twas odd.,odd,rare\n"), clean + "It was [odd] rare:1\n");
}

TEST_F(GoldColumns, AreTheSameInTheWorkbooksThatPandasWrites) {
  REQUIRE_PYTHON();
  const TemporaryFolder folder;
  folder.write("gold.csv", "id,Sentence,Target,Ana,Ben,Chen,Comments\n" + laid_out("{n},{s},{t},{a},{b},{c},{note}"));
  folder.write("write.py", R"(
import pandas
gold = pandas.read_csv("gold.csv")
for name in ("gold.xlsx", "gold.ods"):
    with pandas.ExcelWriter(name) as book:
        gold.to_excel(book, sheet_name="All", index=False, startrow=2)
        gold.head(1).to_excel(book, sheet_name="Pilot")
)");
  const Finished python =
      shell(fmt::format("cd {} && {} write.py", shell_word(folder.path()), shell_word(python_program())));
  ASSERT_EQ(python.status, 0) << python.errors;
  for (const char* name : {"gold.xlsx", "gold.ods"}) {
    const auto sheet = [&](const std::string& title) {
      return read_dataset(folder / name, {.language = "en", .columns = {.sheet = title}}, warnings);
    };
    EXPECT_EQ(described(sheet("")), clean) << name;
    EXPECT_THAT(sheet("").lines, ElementsAre(4, 5, 6, 7, 8, 9)) << name;
    EXPECT_EQ(described(sheet("pilot")), "Then it was [vast] big:2 huge:1\n") << name;
    EXPECT_THAT(error_of([&] { sheet("Pilto"); }), HasSubstr("Pilot"));
  }
}

TEST(PredictionColumns, GiveTheWordsInTheirOrderWithoutTagsOrScores) {
  const TemporaryFolder folder;
  Reporter quiet;
  for (const std::string& text :
       {laid_out("{s}\t{t}\t{tag}\t{c}\t{a}"), laid_out("{s}\t{t}\t\"{c}\t{a}\""),
        "sentence,target,gold,pred10,score,pred2\n" + laid_out("{s},{t},{b},{a},0.{n},{c}")}) {
    EXPECT_THAT(read_predictions(folder.write("mine", text), {WordKind::predictions}, quiet).front().words,
                ElementsAre("huge", "big"))
        << text;
  }
}

}  // namespace
}  // namespace lexgrid::test
