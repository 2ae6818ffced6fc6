#include <fmt/ranges.h>

#include "models/generation/text_model.h"
#include "models/tokenizers/prompt_encoding.h"
#include "strategies/registries.h"
#include "tests/support/fixtures.h"
#include "tests/support/standalone.h"
#include "tests/support/workbench.h"

namespace lexgrid::test {
namespace {

// Each component's output on one fixture, by version. Where an output must change, raise the component's version:
// results stored under the old one would otherwise be reused.
using Pins = std::map<std::string, std::string>;

Instance instance() {
  return {"en", "A vast hall.", "vast", Span{2, 6}};
}

std::vector<CandidateList> lists_of(const std::vector<std::vector<std::string>>& words) {
  std::vector<CandidateList> lists(words.size());
  for (std::size_t generator = 0; generator < words.size(); ++generator) {
    for (const std::string& word : words[generator]) lists[generator].push_back({word, true, {}, {generator}});
  }
  return lists;
}

template <typename Interface, typename Output>
Pins outputs_of(const Registry<Interface>& registry, Workbench& bench, const Settings& settings, const Output& output) {
  Pins pins;
  for (const Component<Interface>& component : registry.components) {
    // These are tested with their features and their scripts.
    if (component.features != nullptr || component.name == "program" || component.name == "function") continue;
    pins[fmt::format("{} {}", component.name, component.version)] = output(*bench.make(component, settings));
  }
  return pins;
}

/// A classifier that prefers the shorter of two words.
Settings ranker_resources(Workbench& bench) {
  const Resource ngrams = bench.train("char_ngrams", {{"corpus", bench.file("corpus", rankings_by_length(1, 100))}});
  const Resource rankings = bench.file("rankings", rankings_by_length(2, 200));
  return {{"ngrams", ngrams},
          {"classifier",
           bench.train("pairwise_classifier", {{"rankings", rankings}, {"ngrams", ngrams}, {"tune", false}})}};
}

Settings all_resources(Workbench& bench) {
  Settings settings = feature_resources(bench);
  settings.merge(ranker_resources(bench));
  settings["grammar"] = false;
  return settings;
}

std::string joined(const CandidateList& list) {
  return fmt::to_string(fmt::join(words_of(list), " "));
}

TEST(Components, ContextsKeepTheOutputOfTheirVersion) {
  REQUIRE_PYTHON();
  Workbench bench;
  const Settings settings{{"vectors", bench.file("vectors", "vast 1 0\nhall 0 1\nHuge 1 0\nroomy 3 1\n")},
                          {"model", resource_at(tiny_model("pegasus"))},
                          {"paraphrases", 2},
                          {"text", std::string("{target}{pair}{before}{mask}!")}};
  const auto output = [](ContextStrategy& context) {
    context.prepare(std::vector{instance()});
    const Prompt prompt = context.prompt(instance());
    return fmt::format("{}|{}|{}{}{}{}", fmt::join(prompt.context, "+"), fmt::underlying(prompt.joint),
                       prompt.before_slot, prompt.injection ? prompt.injection->target : "_", prompt.after_slot,
                       prompt.noise ? encode_prompt(load_tokenizer(tiny_model("bert")), prompt, 512).text : "");
  };
  // The beams themselves are held to those of transformers.
  auto beams =
      Standalone<TextModel>(tiny_model("pegasus"), {})->generate(std::vector{instance().sentence}, "en", 10, 64).at(0);
  std::erase_if(beams, [](const WrittenText& beam) { return beam.text.empty(); });
  EXPECT_EQ(
      outputs_of(contexts(), bench, settings, output),
      (Pins{{"none 1", "|0|A _ hall."},
            {"copy 1", "A vast hall.|0|A _ hall."},
            {"sentence_pair 1", "A vast hall.|2|A _ hall."},
            {"template 2", "vast|2|A _!"},
            {"injection 1", "|0|A vast hall."},
            {"lexsubgen 1", "|0| A vast hall."},
            {"lsbert 1",
             "A vast hall.|2|A _ hall.[CLS] [MASK] vast [MASK]a [MASK] [MASK] [MASK] [SEP] a [MASK] hall . [SEP]"},
            {"query_expansion 2", "A vast hall.+huge+roomy+hall|0|A _ hall."},
            {"paraphrase 1", fmt::format("A vast hall.+{}+{}|0|A _ hall.", beams.at(0).text, beams.at(1).text)}}));
}

TEST(Components, FiltersKeepTheOutputOfTheirVersion) {
  REQUIRE_PYTHON();
  Workbench bench;
  const Settings settings = feature_resources(bench);
  CandidateList list = lists_of({{"Big", "está", "a", "x-ray", "2nd", ",", "බුදු", "wider"}}).front();
  list.insert(list.end(), {{"ness", false}, {"##s", false}, {"[UNK]", false}});
  Pins outputs = outputs_of(filters(), bench, settings,
                            [&](const Filter& filter) { return joined(filter.apply(instance(), list)); });
  // The tagger and the classifier were not taught the last two.
  for (const std::string name : {"inflect", "grammatical", "known"}) {
    outputs[name + " 1"] =
        joined(bench.make(filters().at(name), settings)->apply(instance(), {list.begin(), list.end() - 2}));
  }
  outputs["other_stems 2"] = joined(
      bench.make(filters().at("other_stems"))->apply(instance(), lists_of({{"vastness", "vase", "valid"}}).front()));
  outputs["not_target_prefix 1"] = joined(
      bench.make(filters().at("not_target_prefix"))->apply(instance(), lists_of({{"Va", "big", "vastly"}}).front()));
  EXPECT_EQ(outputs, (Pins{{"whole_words 2", "Big está a x-ray 2nd , බුදු wider"},
                           {"single_words 1", "Big está a බුදු wider"},
                           {"none 1", "Big está a x-ray 2nd , බුදු wider ness ##s [UNK]"},
                           {"first 1", "Big está a x-ray 2nd , බුදු wider ness ##s"},
                           {"inflect 1", "Big x-ray wide"},
                           {"target_form 1", "Big está a x-ray 2nd , බුදු wider ness ##s [UNK]"},
                           {"grammatical 1", "Big x-ray"},
                           {"known 1", "Big a ,"},
                           {"no_antonyms 1", "Big está a x-ray 2nd , බුදු ness ##s [UNK]"},
                           {"in_dictionary 1", "wider ness"},
                           {"not_in_sentence 2", "Big está x-ray 2nd , බුදු wider ness ##s [UNK]"},
                           {"same_script 1", "Big está a x-ray 2nd , wider ness ##s [UNK]"},
                           {"not_target_prefix 1", "big vastly"},
                           {"common 3", "Big"},
                           {"with_vector 1", "Big wider"},
                           {"other_lemmas 1", "Big está a x-ray 2nd , බුදු wider ##s [UNK]"},
                           {"other_stems 2", "valid"},
                           {"cental 1", "big x-ray wider ness"},
                           {"lowercase 2", "big está a x-ray 2nd , බුදු wider ness ##s [unk]"}}));
}

TEST(Components, FirstCountsARepeatedWordOnce) {
  Workbench bench;
  const auto first = bench.make(filters().at("first"), {{"count", 2}});
  EXPECT_EQ(joined(first->apply(instance(), lists_of({{"big", "big", "huge", "large"}}).front())), "big huge");
}

TEST(Components, RankersKeepTheOutputOfTheirVersion) {
  REQUIRE_PYTHON();
  Workbench bench;
  const auto lists = lists_of({{"commodious", "huge", "large"}, {"ok", "big", "large"}, {"big", "large", "huge"}});
  EXPECT_EQ(outputs_of(rankers(), bench, all_resources(bench),
                       [&](const Ranker& ranker) { return joined(ranker.rank(instance(), lists)); }),
            (Pins{{"model_order 1", "commodious ok big huge large"},
                  {"vote 1", "large huge big commodious ok"},
                  {"vote_with_ties 1", "large huge big ok commodious"},
                  {"ranking 1", "huge big ok large commodious"},
                  {"cross_lingual_ranking 1", "huge big ok large commodious"},
                  {"reciprocal_rank 1", "large big huge commodious ok"},
                  {"borda 1", "big large commodious huge ok"},
                  {"rcml 1", "big large huge ok commodious"},
                  {"lsbert 3", "commodious ok big huge large"},
                  {"frequency 3", "big large huge commodious ok"}}));
  // The list above is one that it leaves as it is.
  EXPECT_EQ(joined(bench.make(rankers().at("lsbert"), feature_resources(bench))
                       ->rank(instance(), lists_of({{"wider", "big", "huge", "large"}}))),
            "big huge wider large");
}

TEST(Components, RankingReordersTheTopAloneAndIsCutAtTheTargetLast) {
  Workbench bench;
  Settings settings = ranker_resources(bench);
  settings["top"] = 3;
  const auto lists = lists_of({{"accommodating", "spacious", "big", "ok"}});
  const auto ranked = [&](const char* name) {
    return joined(bench.make(rankers().at(name), settings)->rank({"en", "spacious", "spacious", Span{0, 8}}, lists));
  };
  EXPECT_EQ(ranked("ranking"), "big spacious accommodating ok");
  settings["cut_at_target"] = true;
  EXPECT_EQ(ranked("ranking"), "big");
  EXPECT_EQ(ranked("vote"), "accommodating");
}

TEST(Components, RankersGiveEachWordOfRandomListsOnce) {
  REQUIRE_PYTHON();
  Workbench bench;
  outputs_of(rankers(), bench, all_resources(bench), [](const Ranker& ranker) {
    Random random(3);
    for (int round = 0; round < 100; ++round) {
      auto lists = lists_of({random.words(8), random.words(8), random.words(8)});
      for (CandidateList& list : lists) list = merge({&list, 1});
      EXPECT_THAT(words_of(ranker.rank(instance(), lists)), testing::UnorderedElementsAreArray(words_of(merge(lists))));
    }
    return "";
  });
}

}  // namespace
}  // namespace lexgrid::test
