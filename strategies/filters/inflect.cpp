#include "core/registry.h"
#include "lexicon/inflector.h"
#include "strategies/features/scorers/loading.h"
#include "strategies/features/scorers/slot_tagger.h"
#include "strategies/filters/filter.h"

namespace lexgrid {
namespace {

constexpr std::size_t version = 1;

class Inflect : public Filter {
 public:
  Inflect(const Parameters& parameters, Runtime& runtime)
      : dictionary_(parameters.get<Resource>("dictionary")),
        runtime_(runtime),
        tagger_(SlotTagger::shared(parameters, runtime)) {}

  CandidateList apply(const Instance& instance, CandidateList candidates) const override {
    if (candidates.empty()) return candidates;
    const WordTag target = tagger_.target_tag(instance);
    const std::vector<WordTag> tags = tagger_.tags(instance, words_of(candidates));
    const DelaForm wanted = dela_form(target, instance.language);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      std::string& word = candidates[i].word;
      if (!same_form(tags[i], target) && word != instance.target) word = inflector().inflect(word, wanted).value_or("");
    }
    std::erase_if(candidates, [](const Candidate& candidate) { return candidate.word.empty(); });
    return candidates;
  }

 private:
  const Inflector& inflector() const { return loaded_inflector(runtime_, dictionary_); }

  Resource dictionary_;
  Runtime& runtime_;
  SlotTagger& tagger_;
};

}  // namespace

Component<Filter> inflect_filter() {
  std::vector<ParameterSpec> parameters = SlotTagger::parameters();
  parameters.push_back(dictionary_parameter(check_dela));
  return declare<Filter, Inflect>({
      .name = "inflect",
      .version = version,
      .help = "Inflects each candidate like the target, and drops those that it cannot. It knows en, es and pt.",
      .parameters = parameters,
  });
}

}  // namespace lexgrid
