#include <cmath>
#include <cstring>

#include "core/cache/digest.h"
#include "core/cache/memo.h"
#include "core/language.h"
#include "core/registry.h"
#include "core/text.h"
#include "lexicon/thesaurus.h"
#include "lexicon/word_frequencies.h"
#include "models/word_scorer.h"
#include "strategies/context/prompt_template.h"
#include "strategies/features/scorers/loading.h"
#include "strategies/generation/generator.h"
#include "strategies/generation/word_list.h"

namespace lexgrid {
namespace {

constexpr std::size_t version = 2;
/// Instances whose scores for the whole lexicon are in memory at once.
constexpr std::size_t group_size = 50;

std::string as_text(const WordScorer::Slots& slots) {
  const auto bytes = std::as_bytes(std::span(slots));
  return to_base64({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

WordScorer::Slots from_text(const std::string& text) {
  const std::string bytes = from_base64(text);
  WordScorer::Slots slots(bytes.size() / sizeof(float));
  std::memcpy(slots.data(), bytes.data(), slots.size() * sizeof(float));
  return slots;
}

/// Sums over different numbers of masks do not compare, so the lengths take turns, and a longer one takes fewer.
std::vector<std::size_t> best_by_turns(std::span<const float> scores, const WordScorer::Words& words,
                                       std::size_t count) {
  std::map<std::size_t, std::vector<std::size_t>> by_length;
  for (std::size_t word = 0; word < scores.size(); ++word) {
    if (!std::isnan(scores[word])) by_length[words.pieces[word].size()].push_back(word);
  }
  std::vector<std::tuple<std::size_t, std::size_t, std::size_t>> turns;
  for (auto& [length, own] : by_length) {
    const auto best = std::span(own).first(std::min(count, own.size()));
    std::ranges::partial_sort(own, own.begin() + std::ssize(best), {},
                              [&](std::size_t word) { return std::pair(-scores[word], word); });
    for (std::size_t place = 0; place < best.size(); ++place)
      turns.emplace_back((place + 1) * length, length, best[place]);
  }
  std::ranges::sort(turns);
  std::vector<std::size_t> chosen(std::min(count, turns.size()));
  for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = std::get<2>(turns[i]);
  return chosen;
}

class Lexicon : public Generator {
 public:
  Lexicon(const Parameters& parameters, Runtime& runtime)
      : parameters_(parameters),
        runtime_(runtime),
        model_(parameters.get<Resource>("model")),
        template_(parameters.get<std::string>("template")),
        window_(parameters.count("window")),
        pieces_(parameters.count("pieces")),
        slots_(runtime, memo_key("slots"), "reading masks with " + model_.name),
        scores_(runtime, memo_key("word scores"), "scoring pooled words") {}

  std::vector<Proposal> propose(std::span<const Instance> instances, std::size_t count,
                                const Progress& progress) override {
    if (!list_) list_ = std::make_unique<const WordList>(list_words(), scorer(), model_.language);
    const WordList& list = *list_;
    std::vector<Proposal> proposals;
    while (proposals.size() < instances.size()) {
      const auto group = instances.subspan(proposals.size(), std::min(group_size, instances.size() - proposals.size()));
      for (std::vector<float>& scores : scorer().score(slots_of(group), list.segmented)) {
        list.rule_out_other_case(instances[proposals.size()], scores);
        const EncodedPrompt prompt = scorer().encode(prompt_for(instances[proposals.size()]), pieces_);
        Proposal& proposal = proposals.emplace_back(prompt.text, prompt.sequence.ids, prompt.shortened);
        for (const std::size_t word : best_by_turns(scores, list.segmented, count))
          proposal.candidates.push_back({list.words[word], true, {{"probability", std::exp(double{scores[word]})}}});
      }
      progress(proposals.size());
    }
    return proposals;
  }

  std::vector<WordScore> score(const Instance& instance, std::span<const std::string> words) override {
    const auto compute = [&](std::span<const std::string> fresh) {
      const WordScorer::Words segmented = scorer().segment(fresh);
      const std::vector<float> scores = scorer().score(slots_of({&instance, 1}), segmented).front();
      std::vector<std::string> answers(fresh.size());
      for (std::size_t i = 0; i < fresh.size(); ++i)
        answers[i] = fmt::format("{} {}", scores[i], segmented.pieces[i].size());
      return answers;
    };
    std::vector<WordScore> scores;
    for (const std::string& answer : scores_.answers(instance, words, compute)) {
      const auto numbers = split(answer, ' ');
      scores.push_back(
          {parse_number<double>(numbers.front()).value_or(NAN), parse_number<std::size_t>(numbers.back()).value_or(0)});
    }
    return scores;
  }

 private:
  std::string memo_key(std::string_view kind) const {
    KeyBuilder key(kind);
    key.add(version).add(masked_model_version).add(model_.digest).add(template_).add(pieces_);
    if (is_written_without_spaces(model_.language)) key.add("no spaces");
    if (window_ > 0) key.add(window_);
    return key.finish();
  }

  Prompt prompt_for(const Instance& instance) const {
    return fill_masked_template(template_, within_window(instance, window_));
  }

  WordScorer scorer() const { return {runtime_, model_}; }

  std::vector<std::string> list_words() const {
    std::vector<std::string> words =
        commonest_words(WordFrequencies::shared(parameters_, runtime_), parameters_.count("words"), model_.language);
    if (const auto& phrases = parameters_.get<Resource>("phrases"); !phrases.digest.empty())
      std::ranges::move(Thesaurus::shared(phrases, runtime_).phrases(), std::back_inserter(words));
    return words;
  }

  std::vector<WordScorer::Slots> slots_of(std::span<const Instance> instances) {
    std::vector<WordScorer::Slots> slots;
    std::vector<std::size_t> missing;
    std::vector<Prompt> prompts;
    for (const Instance& instance : instances) {
      if (!slots.emplace_back(from_text(slots_.find(instance).value_or(""))).empty()) continue;
      missing.push_back(slots.size() - 1);
      prompts.push_back(prompt_for(instance));
    }
    const Stage stage(runtime_.reporter(), "reading masks with " + model_.name);
    std::vector<WordScorer::Slots> fresh = scorer().read(prompts, pieces_);
    for (std::size_t i = 0; i < missing.size(); ++i) {
      slots_.store(instances[missing[i]], as_text(fresh[i]));
      slots[missing[i]] = std::move(fresh[i]);
    }
    slots_.release();
    return slots;
  }

  Parameters parameters_;
  Runtime& runtime_;
  Resource model_;
  std::string template_;
  std::size_t window_;
  std::size_t pieces_;
  Memo slots_;
  Memo scores_;
  std::unique_ptr<const WordList> list_;
};

}  // namespace

Component<Generator> lexicon_generator() {
  ParameterSpec model = encoder_parameter("model", "FacebookAI/xlm-roberta-large", "The masked model.", version);
  model.resource.check = check_word_scorer;
  return declare<Generator, Lexicon>({
      .name = "lexicon",
      .version = version,
      .help = "Lets a masked model choose among the language's commonest words, however many pieces they have.",
      .parameters = {model,
                     template_parameter("template", "{sentence}{pair}{before}{mask}{after}"),
                     window_parameter(),
                     {.name = "pieces",
                      .default_value = 3,
                      .help = "The most pieces that a word may have. The model reads the prompt once for each length.",
                      .least = 1,
                      .most = 6},
                     {.name = "words",
                      .default_value = 60'000,
                      .help = "How many of the commonest words to score.",
                      .least = 1,
                      .most = 1e6},
                     WordFrequencies::parameter(),
                     {.name = "phrases",
                      .default_value = Resource{},
                      .help = "A thesaurus whose multiword expressions are scored too.",
                      .resource = {.check = check_thesaurus}}},
  });
}

}  // namespace lexgrid
