#include "results/selection/fields.h"

#include "results/selection/display_names.h"
#include "tests/results/store_fixture.h"

namespace lexgrid::test {
namespace {

using testing::Pair;

StoredRun ranked_by(std::vector<ChainLink> rankers) {
  return as_stored(cell_with(std::move(rankers)));
}

StoredRun with_trained_ranker(std::int64_t seed, double meaning) {
  return ranked_by({link_to("vote"), link_to("rcml", {given_setting("meaning", meaning),
                                                      {"tagger", "tagger", ""},
                                                      given_setting("tagger.text", "a,b)"),
                                                      given_setting("tagger.ngrams.seed", seed),
                                                      default_setting("tagger.size", 3),
                                                      given_setting("weights.Mine", 0.5)})});
}

StoredRun named_ranker(const std::string& name, std::int64_t top, std::int64_t seed = 1) {
  return ranked_by(
      {link_to("weighted",
               {given_setting("cut", true), top == 0 ? default_setting("top", top) : given_setting("top", top),
                given_setting("seed", seed)},
               name)});
}

std::vector<std::string> shown_rankers(std::vector<StoredRun> runs, const Fields& apart = {}) {
  tell_names_apart(runs);
  std::vector<std::string> shown;
  shown.reserve(runs.size());
  for (const StoredRun& run : runs) shown.push_back(value_of(run, {"ranker"}, apart));
  return shown;
}

TEST(FieldNames, TakeAnyCaseAndDots) {
  EXPECT_EQ(Field::parse(" Ranker.Classifier.Seed "), (Field{"ranker", "classifier.seed"}));
  EXPECT_EQ(Field::parse("model.script"), (Field{"model", "script"}));
  EXPECT_THAT(error_of([] { Field::parse("rankr"); }), HasSubstr("did you mean 'ranker'"));
  EXPECT_THAT(error_of([] { Field::parse("dataset.size"); }), HasSubstr("'dataset' has no parameters"));
}

TEST(FieldValues, ALabelLeavesOutDefaultsAndWhatIsShownApart) {
  const StoredRun run = with_trained_ranker(2, 0.5);
  EXPECT_EQ(label_of(run, {"ranker"}), "vote+rcml(meaning=0.5,tagger={text=a,b),ngrams={seed=2}},weights={Mine=0.5})");
  EXPECT_EQ(label_of(run, {"ranker"}, seed_fields()), "vote+rcml(meaning=0.5,tagger={text=a,b)},weights={Mine=0.5})");
  EXPECT_EQ(label_of(run, {"ranker"}, Fields{{"ranker", "tagger"}, {"ranker", "weights.mine"}}),
            "vote+rcml(meaning=0.5)");
  EXPECT_EQ(label_of(run, {"ranker"}, Fields{{"filter", "meaning"}, {"ranker", "mean"}}), run.labels.ranker);
}

TEST(FieldValues, AParameterHasItsValueAtAnyDepth) {
  const StoredRun run = with_trained_ranker(2, 0.5);
  EXPECT_EQ(label_of(run, Field::parse("ranker.tagger.ngrams.seed")), "2");
  EXPECT_EQ(label_of(run, Field::parse("ranker.tagger.size")), "3");
  EXPECT_EQ(label_of(run, Field::parse("ranker.weights.Mine")), "0.5");
  EXPECT_EQ(label_of(run, Field::parse("ranker.tagger")), "tagger(text=a,b),ngrams={seed=2})");
  EXPECT_EQ(label_of(run, Field::parse("ranker.tagger"), seed_fields()), "tagger(text=a,b))");
  EXPECT_EQ(label_of(run, Field::parse("filter.meaning")), "");
}

TEST(FieldValues, APoolGoesByItsNameAndHasItsMembersParameters) {
  StoredRun run = ranked_by({link_to("vote")});
  run.labels.model = "pool:p";
  run.labels.context = "pool";
  run.settings.source = SourceKind::pool;
  run.settings.on("model") = {link_to("program", {given_setting("script", "b.py")}, "B"),
                              link_to("program", {given_setting("script", "a.py")})};
  EXPECT_EQ(value_of(run, {"model"}), "pool:p");
  EXPECT_EQ(value_of(run, {"context"}), "pool");
  EXPECT_EQ(value_of(run, {"model", "script"}), "a.py b.py");
  EXPECT_EQ(error_of([&] { require_known({"context", "script"}, {&run, 1}); }),
            "unknown field 'context.script'; did you mean 'model.script'?");
}

TEST(FieldValues, ASeedIsNeitherSweptNorASetting) {
  const std::vector runs{with_trained_ranker(1, 0.5), with_trained_ranker(2, 1)};
  EXPECT_THAT(swept_fields(runs), ElementsAre(Field{"ranker", "meaning"}));
  EXPECT_THAT(settings_of(runs[1]),
              ElementsAre(Pair("candidates", "20"), Pair("context", "copy"), Pair("filter", "whole_words"),
                          Pair("model", "owner/bert"), Pair("post_filter", "none"), Pair("precision", "fp32"),
                          Pair("ranker", "vote+rcml"), Pair("ranker.meaning", "1"), Pair("ranker.tagger", "tagger"),
                          Pair("ranker.tagger.size", "3"), Pair("ranker.tagger.text", "a,b)"),
                          Pair("ranker.weights.Mine", "0.5")));
}

TEST(ComponentNames, StandWithTheParametersThatDifferAmongTheirRuns) {
  EXPECT_THAT(shown_rankers({named_ranker("A", 0), named_ranker("B", 5)}), ElementsAre("A", "B"));
  EXPECT_THAT(shown_rankers({named_ranker("A", 0), named_ranker("A", 5), named_ranker("", 5)}),
              ElementsAre("A(top=0)", "A(top=5)", "weighted(cut=true,top=5,seed=1)"));
  const std::vector seeded{named_ranker("A", 5, 1), named_ranker("A", 5, 2)};
  EXPECT_THAT(shown_rankers(seeded), ElementsAre("A(seed=1)", "A(seed=2)"));
  EXPECT_THAT(shown_rankers(seeded, seed_fields()), ElementsAre("A", "A"));
}

TEST(ComponentNames, SayWhichComponentWhereTwoShareOne) {
  EXPECT_THAT(shown_rankers({ranked_by({link_to("vote", {}, "A")}), ranked_by({link_to("borda", {}, "A")})}),
              ElementsAre("A(vote)", "A(borda)"));
  EXPECT_THAT(shown_rankers({ranked_by({link_to("vote")}), ranked_by({link_to("borda", {}, "vote")})}),
              ElementsAre("vote", "vote(borda)"));
}

TEST(ComponentNames, ASupersededRunDoesNotLengthenTheLatest) {
  std::vector runs{named_ranker("A", 3), named_ranker("A", 5)};
  runs[0].latest = false;
  EXPECT_THAT(shown_rankers(runs), ElementsAre("A(top=3)", "A"));
}

TEST(ComponentNames, ADisplayNameMatchesTheNameOrTheLabel) {
  std::vector runs{named_ranker("A", 3), named_ranker("A", 5)};
  tell_names_apart(runs);
  const DisplayNames names{{{"A", "B"}, {"B", "C"}, {runs[1].labels.ranker, "Five"}, {"weighted", "W"}},
                           std::make_shared<std::set<std::string>>()};
  EXPECT_EQ(names.of(runs[0], {"ranker"}, {}), "B(top=3)");
  EXPECT_EQ(names.of(runs[1], {"ranker"}, {}), "Five");
  EXPECT_THAT(names.unmatched(),
              ElementsAre(testing::Pair("B", HasSubstr("unknown label 'B'")),
                          testing::Pair("weighted",
                                        "no label becomes 'W': unknown label 'weighted'; did you mean "
                                        "'weighted(cut=true,top=3,seed=1)'?")));
}

}  // namespace
}  // namespace lexgrid::test
