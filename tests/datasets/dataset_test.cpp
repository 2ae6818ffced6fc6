#include "datasets/dataset.h"

#include "tests/support/fixtures.h"

namespace lexgrid::test {
namespace {

Dataset parse(std::string_view text, DatasetFormat::Layout layout = DatasetFormat::Layout::tsar) {
  Reporter quiet;
  return parse_dataset(text, "f.tsv", {"en", layout}, quiet);
}

TEST(Dataset, CountsVotesWithoutTheTarget) {
  const Dataset dataset = parse("A vast hall.\tvast\thuge\tvast\tbig\tvast\tbig\t\tlarge\n");
  EXPECT_THAT(dataset.gold.at(0).words(), ElementsAre(GoldWord{"big", 2}, GoldWord{"huge", 1}, GoldWord{"large", 1}));
}

TEST(Dataset, IsTheSameHoweverItWasSaved) {
  const std::string clean = parse("He said \"vast\", twice.\tvast\tbig\thuge\nA tiny cat.\ttiny\tsmall\n").digest();
  for (const char* text : {
           "\n He said \"vast\", twice. \tvast \tbig\thuge\t\t\n\t\t\t\nA tiny cat.\ttiny\tsmall",
           "My data\n\nSentence\tComplex word\tGold\nHe said \"vast\", twice.\tvast\tbig\thuge\nA tiny "
           "cat.\ttiny\tsmall\n",
           "id\tTARGET\ttext\n1\tvast\tHe said \"vast\", twice.\tbig\thuge\n2\ttiny\tA tiny cat.\tsmall\n",
           "\"He said \"\"vast\"\", twice.\"\tvast\tbig\thuge\nA tiny cat.\ttiny\tsmall\n",
           "\"He said \"\"vast\"\", twice.\",vast,big,huge\nA tiny cat.,tiny,small,\n",
           "sentence;target\nHe said \"vast\", twice.;vast;big;huge\nsentence;target\nA tiny cat.;tiny;small;\n",
           "\"He said \"\"vast\"\", twice.\";\"vast\";\"big\";\"huge\"\n\"A tiny cat.\";\"tiny\";\"small\";\"\"\n",
       }) {
    EXPECT_EQ(parse(text).digest(), clean) << text;
  }
}

TEST(Dataset, KeepsQuotesThatNoSpreadsheetWrote) {
  EXPECT_EQ(parse("\"Oh, vast!\"\tvast\nA tiny, old cat.\ttiny\n").instances.at(0).sentence, "\"Oh, vast!\"");
  EXPECT_EQ(parse("\"Oh\" or \"vast\"\tvast\n").instances.at(0).sentence, "\"Oh\" or \"vast\"");
  EXPECT_EQ(parse("\"A vast hall\tvast\nA tiny\" cat.\ttiny\n").instances.at(0).sentence, "\"A vast hall");
  EXPECT_EQ(parse("\"A vast hall!\"\tvast\nA tiny cat.\ttiny\n").instances.at(0).sentence, "\"A vast hall!\"");
  EXPECT_EQ(parse("A vast hall.\tvast\t\"big\"\n").gold.at(0).words().at(0).word, "\"big\"");
}

TEST(Dataset, TakesNoRowOfDataForAHeader) {
  EXPECT_EQ(parse("Read the passage.\tpassage\ttext\tword\n").gold.at(0).words().size(), 2);
}

TEST(Dataset, KeepsRowsThatDifferOnlyInPosition) {
  EXPECT_EQ(parse("a bow a bow\tbow\t1\t1:knot\na bow a bow\tbow\t3\t1:arc\n", DatasetFormat::Layout::benchls)
                .instances.size(),
            2);
}

TEST(Dataset, NeedsNoGold) {
  EXPECT_FALSE(parse("A vast hall.\tvast\n").has_gold());
}

TEST(Dataset, TakesTheGivenPositionFirst) {
  EXPECT_EQ(parse("sentence\ttarget\toffset\nÀ bow and a bow.\tbow\t12\tknot\n").instances.at(0).before(),
            "À bow and a ");
  const Dataset ranked = parse("a bow and a bow .\tbow\t4\t1:knot\t2:loop\t2:tie\n", DatasetFormat::Layout::benchls);
  EXPECT_EQ(ranked.instances.at(0).before(), "a bow and a ");
  EXPECT_THAT(ranked.gold.at(0).words(), ElementsAre(GoldWord{"knot", 2}, GoldWord{"loop", 1}, GoldWord{"tie", 1}));
}

TEST(Dataset, WarnsOfRepeatedAndUnscorableRows) {
  Warnings warnings;
  const Dataset dataset =
      parse_dataset("A vast hall.\tvast\tbig\nA cat.\tdog\tpet\nA vast hall.\tvast\thuge\nA tiny cat.\ttiny\n", "f.tsv",
                    {"en"}, warnings);
  check_runnable(dataset, "f.tsv", warnings);
  EXPECT_EQ(dataset.gold.at(0).votes_for("huge"), 1);
  EXPECT_THAT(warnings.messages, ElementsAre(HasSubstr("f.tsv:3: repeats the sentence and target of line 1"),
                                             HasSubstr("f.tsv:2: the target 'dog' is not in its sentence"),
                                             HasSubstr("f.tsv:4: the row has no gold")));
}

TEST(Dataset, RefusesWhatItWouldMisread) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "f.tsv is empty"},
      {"sentence\ttarget\n\n", "f.tsv is empty"},
      {"A vast hall.\tvast\nA tiny cat.\n", "f.tsv:2: the row has no target"},
      {"A vast hall.\t\tbig\n", "f.tsv:1: the row has no target"},
      {"\tvast\tbig\n", "f.tsv:1: the row has no sentence"},
      {"Zin\tWoord\nA vast hall.\tvast\n", "f.tsv:1: 'Woord' is not in 'Zin'; if this line is a header"},
      {"sentence\ttarget\tgold1\tvotes1\nA vast hall.\tvast\tbig\t5\n",
       "f.tsv:1: the column 'votes1' could hold votes"},
      {"sentence\ttarget\tgold\textra\nA vast hall.\tvast\tbig\twide\n", "leave it out with 'columns: {ignore: 4}'"},
      {"context\ttext\tword\nA vast hall.\tA vast hall.\tvast\n", "'context' and 'text' could both head the sentence"},
      {"A hall.\tvast\nA cat.\ttiny\nA dog.\told\n", "nor is any other"},
      {std::string(2'000'000, 'a') + "\ta\n", "f.tsv:1: the line is longer than the limit"},
  };
  Reporter quiet;
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(error_of([&] { check_runnable(parse(text), "f.tsv", quiet); }), HasSubstr(message));
  }
}

TEST(Dataset, RefusesWordsInAnotherLayout) {
  const std::map<std::string, std::string> layouts{{"big\t0.9\thuge\t0.1", "'0.9' is a number"},
                                                   {"big\thuge\t3", "'3' is a number"},
                                                   {"big:2\thuge:1", "'big:2' joins a word to a number"},
                                                   {"big (2)", "'big (2)' joins a word to a number"},
                                                   {"big huge large", "'columns: {split: space}'"}};
  for (const auto& [words, message] : layouts) {
    std::string text;
    for (const char* noun : {"hall", "lake"}) text += std::string("A vast ") + noun + "\tvast\t" + words + '\n';
    EXPECT_THAT(error_of([&] { parse(text); }), AllOf(HasSubstr("f.tsv:1:"), HasSubstr(message)));
  }
}

TEST(Dataset, ShowsAFewWarningsOfAKindAndCountsTheRest) {
  std::string text;
  for (int row = 0; row < 200; ++row) text += "Hall " + std::to_string(row) + " is vast .\tvast\t15\t1:big\n";
  Warnings warnings;
  parse_dataset(text, "f.tsv", {"en"}, warnings);
  EXPECT_THAT(warnings.messages, ElementsAre(HasSubstr("f.tsv:1:"), HasSubstr("f.tsv:2:"), HasSubstr("197 more rows")));
}

TEST(Dataset, FindsItsColumnsUnderHeadingsThatResembleEachOther) {
  const std::string clean = parse("A vast hall.\tvast\tbig\n").digest();
  for (const char* text :
       {"target_sentence\ttarget\tgold\nA vast hall.\tvast\tbig\n",
        "sentence_id\tsentence\ttarget\tgold\n1\tA vast hall.\tvast\tbig\n",
        "sentence #\tprevious sentence\tsentence\ttoken\ttarget\tchoice 1\n1\tSo vast.\tA vast hall.\t1\tvast\tbig\n",
        "My data, version 2\nsentence,target,gold\nA vast hall.,vast,big\n"}) {
    EXPECT_EQ(parse(text).digest(), clean) << text;
  }
}

TEST(Dataset, GoldIsNoPartOfWhatModelsSee) {
  const Dataset one = parse("A vast hall.\tvast\tbig\n");
  const Dataset other = parse("A vast hall.\tvast\thuge\n");
  EXPECT_EQ(one.instances_digest(), other.instances_digest());
  EXPECT_NE(one.digest(), other.digest());
}

TEST(Dataset, TheSampleIsWhole) {
  Warnings warnings;
  check_runnable(sample_dataset(), "sample", warnings);
  EXPECT_EQ(sample_dataset().gold.size(), 30);
  EXPECT_THAT(warnings.messages, IsEmpty());
}

}  // namespace
}  // namespace lexgrid::test
