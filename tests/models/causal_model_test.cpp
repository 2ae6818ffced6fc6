#include "models/generation/causal_model.h"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "core/shuffle.h"
#include "core/text.h"
#include "models/generation/word_tokens.h"
#include "models/tokenizers/tokenizer.h"
#include "tests/support/fixtures.h"
#include "tests/support/standalone.h"

namespace lexgrid::test {
namespace {

constexpr const char* small_llama = "HuggingFaceTB/SmolLM2-135M-Instruct";

/// All of its text counts as the template's own.
Prompt prompt_around(const std::string& before, const std::string& after = "", SlotEnd end = SlotEnd::nothing) {
  return {.before_slot = before,
          .after_slot = after,
          .replaced = "word",
          .markup = {.before_slot = {{0, before.size()}}, .after_slot = {{0, after.size()}}},
          .end = end};
}

std::vector<Prompt> sentence_prompts(std::size_t count) {
  std::vector<Prompt> prompts;
  for (const Instance& instance : sample_dataset().instances)
    prompts.push_back(
        prompt_around(fmt::format("Say it simply. {} {}", instance.sentence, instance.before()), " and so on."));
  prompts.resize(count);
  return prompts;
}

std::vector<std::string> awkward_words() {
  return {"big", "bigger", "very big", "the", "Unfathomable", "well-known", "señal", "日本"};
}

/// Returns our log-probabilities and transformers', for each prompt, word and way to end the slot.
std::pair<std::vector<double>, std::vector<double>> both_likelihoods(const fs::path& folder,
                                                                     std::vector<Prompt> prompts) {
  const std::vector<std::string> words = awkward_words();
  nlohmann::json cases;
  for (const Prompt& prompt : prompts)
    cases.push_back(
        {{"model", folder}, {"before", prompt.before_slot}, {"after", prompt.after_slot}, {"words", words}});
  const nlohmann::json reference = ask_writer_reference("likelihood", cases);
  const Standalone<CausalModel> model(folder);
  std::vector<double> ours;
  std::vector<double> expected;
  for (std::size_t i = 0; i < prompts.size(); ++i) {
    for (const SlotEnd end : {SlotEnd::nothing, SlotEnd::word, SlotEnd::answer, SlotEnd::text}) {
      prompts[i].end = end;
      std::ranges::copy(model->score(prompts[i], words).log_probabilities, std::back_inserter(ours));
      for (std::size_t word = 0; word < words.size(); ++word) {
        const bool ends_anywhere = end == SlotEnd::word && has_unspaced_script(words[word]);
        expected.push_back(reference.at(i).at(word).at(ends_anywhere ? 0 : static_cast<std::size_t>(end)));
      }
    }
  }
  return {ours, expected};
}

// These compare logarithms, so the probabilities are far nearer than the 1e-4 that they must be.
TEST(CausalModel, TinyModelsOfEveryFamilyMatchTransformers) {
  REQUIRE_PYTHON();
  for (const std::string name : {"llama2", "llama3", "mistral", "qwen2", "qwen3"}) {
    std::vector<Prompt> prompts = sentence_prompts(4);
    if (name == "mistral") prompts.push_back(prompt_around("[INST] Be brief.</s> Well: ", "</s> Next"));
    if (name == "qwen3") prompts.push_back(prompt_around("<|im_start|>assistant\n", "<|im_end|>\n"));
    const auto [ours, expected] = both_likelihoods(tiny_model(name), prompts);
    EXPECT_LT(largest_difference(ours, expected), 1e-4) << name;
  }
}

void expect_hub_llama_matches_transformers(const std::string& name) {
  REQUIRE_PYTHON();
  const fs::path folder = hub_model(name);
  REQUIRE(!folder.empty(), name);
  std::vector<Prompt> prompts = sentence_prompts(2);
  prompts.push_back(
      prompt_around("<|im_start|>user\nA word for huge?<|im_end|>\n<|im_start|>assistant\n", "<|im_end|>"));
  const auto [ours, expected] = both_likelihoods(folder, prompts);
  EXPECT_LT(largest_difference(ours, expected), 1e-3);
  for (std::size_t i = 0; i < ours.size(); ++i) ASSERT_NEAR(std::exp(ours[i]), std::exp(expected[i]), 1e-4);
}

TEST(CausalModel, SmolLmMatchesTransformers) {
  expect_hub_llama_matches_transformers(small_llama);
}

TEST(FullCausalModel, TheLargerSmolLmsMatchTransformers) {
  expect_hub_llama_matches_transformers("HuggingFaceTB/SmolLM2-360M-Instruct");
  expect_hub_llama_matches_transformers("HuggingFaceTB/SmolLM2-1.7B-Instruct");
}

TEST(CausalModel, AScoreNeverDependsOnOtherWordsOrEarlierPrompts) {
  REQUIRE_PYTHON();
  std::vector<Prompt> prompts = sentence_prompts(3);
  prompts.push_back(prompt_around("Say it "));
  for (Prompt& prompt : prompts) prompt.end = SlotEnd::text;
  std::vector<std::string> words = awkward_words();
  // These take more than one pass.
  for (char letter = 'a'; letter <= 'z'; ++letter) words.push_back(fmt::format("{0}zq{0}xj{0}qzk{0}qzxj{0}", letter));
  for (const char* precision : {"fp32", "int8"}) {
    const Standalone<CausalModel> used(tiny_model("qwen2"), {"cpu", 2, 7, precision});
    Random random(3);
    for (std::size_t trial = 0; trial < 12; ++trial) {
      seeded_shuffle(words, trial);
      const Prompt& prompt = prompts[random.below(prompts.size())];
      const std::size_t place = random.below(words.size());
      const Standalone<CausalModel> fresh(tiny_model("qwen2"), {"cpu", 1, 1024, precision});
      EXPECT_EQ(used->score(prompt, words).log_probabilities.at(place),
                fresh->score(prompt, {&words[place], 1}).log_probabilities.at(0))
          << precision << ' ' << words[place];
    }
  }
}

/// Every word of one token or two in the vocabulary, less most of the second kind.
std::vector<std::string> short_words_of(const fs::path& folder) {
  const TextTokenizer tokenizer = load_text_tokenizer(folder);
  std::vector<std::string> words;
  for (TokenId id = 0; id < 1000; ++id) {
    const Piece piece = tokenizer.segmenter->piece(id);
    for (const char* ending : {"", "s", "e", " the"}) {
      if (piece.starts_word && is_phrase(piece.bytes + ending)) words.push_back(piece.bytes + ending);
    }
  }
  return words;
}

TEST(CausalModel, ProposesTheLikeliestWordsAndMissesNone) {
  REQUIRE_PYTHON();
  const Standalone<CausalModel> model(tiny_model("llama3"));
  const std::vector<std::string> others = short_words_of(tiny_model("llama3"));
  for (const SlotEnd end : {SlotEnd::word, SlotEnd::answer}) {
    const Prompt prompt = prompt_around("The ferry was rocked by a ", "", end);
    const CandidateList list = model->propose(prompt, 60).candidates;
    const std::vector<std::string> words = words_of(list);
    ASSERT_EQ(words.size(), 60);
    EXPECT_EQ(words_of(model->propose(prompt, 7).candidates), std::vector(words.begin(), words.begin() + 7));

    const std::vector<double> scores = model->score(prompt, words).log_probabilities;
    EXPECT_TRUE(std::ranges::is_sorted(scores, std::greater()));
    for (std::size_t i = 0; i < words.size(); ++i)
      EXPECT_NEAR(std::log(list[i].scores.at("probability")), scores[i], 1e-9);
    const std::vector<double> other_scores = model->score(prompt, others).log_probabilities;
    std::vector<std::string> likelier;
    for (std::size_t i = 0; i < others.size(); ++i) {
      const bool may_be_proposed = end == SlotEnd::answer || others[i].find(' ') == std::string::npos;
      if (may_be_proposed && other_scores[i] > scores.back()) likelier.push_back(others[i]);
    }
    EXPECT_THAT(likelier, Not(IsEmpty()));
    for (const std::string& word : likelier) EXPECT_THAT(words, testing::Contains(word));
  }
}

// Changing this output needs a new causal_model_version.
TEST(CausalModel, KeepsTheOutputOfItsVersion) {
  ASSERT_EQ(causal_model_version, 1);
  const fs::path folder = hub_model(small_llama);
  REQUIRE(!folder.empty(), small_llama);
  const Standalone<CausalModel> model(folder);
  const auto proposed = [&](const std::string& text, SlotEnd end) {
    return fmt::to_string(fmt::join(words_of(model->propose(prompt_around(text, "", end), 5).candidates), ", "));
  };
  EXPECT_EQ(proposed("commence: begin\nrelinquish: give up\npostpone: put off\ncontinue: ", SlotEnd::answer),
            "continue, go on, finish, proceed, to continue");
  EXPECT_EQ(proposed("The largest flying reptiles of the Cretaceous were the ", SlotEnd::word),
            "pterosaurs, hadrosaurs, sauropods, tyrannosaurs, ceratopsians");
  EXPECT_EQ(proposed("", SlotEnd::word), "The, To, In, As, of");
}

TEST(CausalModel, OnlyTheTemplatesMarkersAreTokens) {
  REQUIRE_PYTHON();
  const Standalone<CausalModel> model(tiny_model("llama3"));
  const auto ids = [&](const Prompt& prompt) { return model->propose(prompt, 1).token_ids; };
  Prompt marked = prompt_around("<|eot_id|> ", "", SlotEnd::word);
  EXPECT_EQ(ids(marked).size(), 2);
  EXPECT_EQ(ids(prompt_around("<|begin_of_text|><|eot_id|> ", "", SlotEnd::word)), ids(marked));
  marked.markup = {};
  EXPECT_GT(ids(marked).size(), 5);
  EXPECT_THAT(error_of([&] { ids(prompt_around("<|im_start|>user\n")); }),
              HasSubstr("<|im_start|>, which is no token of this model"));
  EXPECT_THAT(error_of([&] { ids(prompt_around("<s>[INST] ")); }), HasSubstr("<s>, which is no token"));
  EXPECT_GT(ids(prompt_around("<|user|> ", "", SlotEnd::word)).size(), 3);
}

TEST(CausalModel, TooLongAPromptLosesItsStart) {
  REQUIRE_PYTHON();
  const Standalone<CausalModel> model(tiny_model("llama3"));
  std::string text;
  for (int word = 0; word < 600; ++word) text += " the";
  const Proposal whole = model->propose(prompt_around("So, the end ", "", SlotEnd::word), 1);
  const Proposal cut = model->propose(prompt_around("So," + text + " end ", "", SlotEnd::word), 1);
  EXPECT_FALSE(whole.shortened);
  EXPECT_TRUE(cut.shortened);
  EXPECT_EQ(cut.token_ids.size(), 512 - 32);
  EXPECT_THAT(cut.prompt, AllOf(testing::StartsWith("<|begin_of_text|> the the"), testing::EndsWith("the end")));
  const auto [scores, shortened] =
      model->score(prompt_around("A ", text, SlotEnd::text), std::vector<std::string>{"big", "", text});
  EXPECT_TRUE(shortened);
  EXPECT_THAT(scores, ElementsAre(testing::Lt(-100), testing::IsNan(), testing::IsNan()));
}

}  // namespace
}  // namespace lexgrid::test
