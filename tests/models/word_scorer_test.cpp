#include "models/word_scorer.h"

#include <nlohmann/json.hpp>

#include "strategies/context/prompt_template.h"
#include "tests/support/fixtures.h"
#include "tests/support/standalone.h"

namespace lexgrid::test {
namespace {

TEST(WordScorer, GivesTheSumsThatTransformersGives) {
  REQUIRE_PYTHON();
  const std::vector<std::string> words{"big", "got", "bought", "pick up", "the"};
  const Instance instance{"en", "She purchased it.", "purchased", Span{4, 13}};
  for (const char* name : {"bert", "roberta"}) {
    const Standalone<WordScorer> scorer(tiny_model(name));
    const std::vector prompts{fill_masked_template("{mask}", instance),
                              fill_masked_template("{sentence}{pair}{before}{mask}{after}", instance)};
    const std::vector<float> ours = scorer->score(scorer->read(prompts, 6), scorer->segment(words)).at(1);
    const std::vector<float> theirs = ask_feature_reference("word_scores", {{"model", tiny_model(name)},
                                                                            {"sentence", instance.sentence},
                                                                            {"before", "She "},
                                                                            {"after", " it."},
                                                                            {"words", words}});
    EXPECT_LT(largest_difference(ours, theirs), 1e-4) << name;
    const auto long_word = scorer->segment(std::vector<std::string>{"zqzqzq"});
    EXPECT_TRUE(std::isnan(scorer->score(scorer->read(prompts, 1), long_word).at(0).at(0)));
  }
}

}  // namespace
}  // namespace lexgrid::test
