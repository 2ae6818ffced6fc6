#include "strategies/context/prompt_writer.h"

#include <set>

#include <fmt/format.h>

#include "strategies/registries.h"
#include "tests/support/workbench.h"

namespace lexgrid::test {
namespace {

Instance instance_in(const std::string& sentence, const std::string& target) {
  return {"en", sentence, target, Span{sentence.find(target), sentence.find(target) + target.size()}};
}

Resource examples_of(const std::vector<WorkedExample>& examples) {
  return {.name = "examples", .examples = std::make_shared<const std::vector<WorkedExample>>(examples)};
}

Prompt written(const Settings& settings, const Instance& instance = instance_in("A vast hall.", "vast")) {
  return Workbench().make(contexts().at("template"), settings)->prompt(instance);
}

std::string markup_of(const Prompt& prompt) {
  std::string text;
  for (const auto [begin, end] : prompt.markup.before_slot) text += prompt.before_slot.substr(begin, end - begin);
  return text;
}

TEST(PromptWriter, FillsTheTemplateForEachExampleAndMarksOnlyItsOwnText) {
  const WorkedExample example{instance_in("We saw a <s> colossal wave at sea.", "colossal"),
                              {"huge", "very big", "large"}};
  const Prompt prompt = written({{"text", std::string("[{sentence}] {mask}!")},
                                 {"preamble", std::string("{en=Go|es=Ya}: ")},
                                 {"examples", examples_of({example})},
                                 {"shots", 1},
                                 {"answers", 2},
                                 {"window", 2},
                                 {"example_end", std::string("|")}});
  EXPECT_EQ(prompt.before_slot, "Go: [a <s> colossal wave at] huge, very big!|[A vast hall.] ");
  EXPECT_EQ(markup_of(prompt), "Go: [] !|[] ");
  EXPECT_EQ(prompt.after_slot, "!");
}

TEST(PromptWriter, TheSeedChoosesExamplesWhateverTheOtherRowsAre) {
  std::vector<WorkedExample> examples;
  for (char letter = 'a'; letter <= 'z'; ++letter)
    examples.push_back({instance_in(fmt::format("See {0}{0}.", letter), {letter, letter}), {"x"}});
  const auto shown = [&](std::int64_t seed, const Instance& instance = instance_in("A vast hall.", "vast")) {
    return written({{"text", std::string("{target}{mask}")},
                    {"example_end", std::string(" ")},
                    {"examples", examples_of(examples)},
                    {"seed", seed}},
                   instance)
        .before_slot;
  };
  const std::string first = shown(1);
  ASSERT_EQ(first.size(), std::string("aax bbx ccx vast").size());
  EXPECT_EQ(std::set({first, shown(2), shown(3)}).size(), 3);

  const Instance own = examples.at(first.front() - 'a').instance;
  EXPECT_THAT(shown(1, own), AllOf(testing::StartsWith(first.substr(4, 8)), Not(HasSubstr(own.target + 'x'))));

  std::ranges::reverse(examples);
  std::erase_if(examples,
                [&](const WorkedExample& one) { return first.find(one.instance.target) == std::string::npos; });
  EXPECT_EQ(shown(1), first);
}

TEST(PromptWriter, ASlotThatContinuesTheSentenceTakesAWordAndAnyOtherAnAnswer) {
  const Instance at_start = instance_in("Vast halls echo.", "Vast");
  EXPECT_EQ(written({{"text", std::string("{sentence} {before}{mask}")}}, at_start).end, SlotEnd::word);
  EXPECT_EQ(written({{"text", std::string("{target}: {mask}")}}).end, SlotEnd::answer);
  EXPECT_EQ(written({{"text", std::string("{target}: {mask}")}, {"slot", std::string("word")}}).end, SlotEnd::word);
}

}  // namespace
}  // namespace lexgrid::test
