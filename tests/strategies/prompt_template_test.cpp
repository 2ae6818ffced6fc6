#include "strategies/context/prompt_template.h"

#include "tests/support/fixtures.h"

namespace lexgrid::test {
namespace {

TEST(Templates, FillInTextWithoutReadingItAgain) {
  const Instance instance{"en", "She purchased {it}.", "purchased", Span{4, 13}};
  const Prompt prompt =
      fill_masked_template("{{{Target}}} {es=o|en=or} {sentence}{pair}{before}{mask}{after}", instance);
  EXPECT_THAT(prompt.context, ElementsAre("{purchased} or She purchased {it}."));
  EXPECT_EQ(prompt.before_slot + '_' + prompt.after_slot, "She _ {it}.");
  for (const auto& [text, cause] :
       std::map<std::string, std::string>{{"{targt} {mask}", "did you mean 'target'"},
                                          {"{target}", "one {mask}"},
                                          {"{mask}{pair}", "one {mask}"},
                                          {"{mask} {es=o}", "no choice for the language 'en'"},
                                          {"{mask", "never closed"}}) {
    EXPECT_THAT(error_of([&] { fill_masked_template(text, instance); }), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace lexgrid::test
