#include <algorithm>

#include "core/registry.h"
#include "lexicon/inflector.h"
#include "lexicon/readings.h"
#include "strategies/features/scorers/loading.h"
#include "strategies/filters/filter.h"

namespace lexgrid {
namespace {

class TargetForm : public Filter {
 public:
  TargetForm(const Parameters& parameters, Runtime& runtime)
      : dictionary_(parameters.get<Resource>("dictionary")),
        runtime_(runtime),
        readings_(ReadingsOf::shared(parameters, runtime)) {}

  CandidateList apply(const Instance& instance, CandidateList candidates) const override {
    const Readings& target = readings_(instance.target);
    const std::vector<DelaForm> forms = likeliest_first(target, candidates);
    for (Candidate& candidate : candidates) {
      if (count_shared(readings_(candidate.word).forms, target.forms) == 0)
        candidate.word = in_first_possible(candidate.word, forms);
    }
    return candidates;
  }

 private:
  /// Returns the forms that the target can be. The more words of the list have a form, the likelier the sentence means
  /// it.
  std::vector<DelaForm> likeliest_first(const Readings& target, const CandidateList& candidates) const {
    std::vector<std::pair<std::ptrdiff_t, DelaForm>> supported;
    supported.reserve(target.forms.size());
    for (const auto& form : target.forms) {
      const auto has_form = [&](const Candidate& candidate) { return readings_(candidate.word).forms.contains(form); };
      supported.emplace_back(std::ranges::count_if(candidates, has_form), DelaForm{form.first, {form.second}});
    }
    std::ranges::stable_sort(supported, std::greater(), [](const auto& one) { return one.first; });
    std::vector<DelaForm> forms(supported.size());
    std::ranges::transform(supported, forms.begin(), [](const auto& one) { return one.second; });
    return forms;
  }

  std::string in_first_possible(const std::string& phrase, std::span<const DelaForm> forms) const {
    for (const DelaForm& form : forms) {
      if (const auto inflected = loaded_inflector(runtime_, dictionary_).inflect_phrase(phrase, form))
        return *inflected;
    }
    return phrase;
  }

  Resource dictionary_;
  Runtime& runtime_;
  const ReadingsOf& readings_;
};

}  // namespace

Component<Filter> target_form_filter() {
  return declare<Filter, TargetForm>({
      .name = "target_form",
      .version = 1,
      .help = "Inflects each word like the target, using only the dictionary. A word that it cannot inflect stays.",
      .parameters = {dictionary_parameter(check_dela_words)},
      .needs_span = false,
  });
}

}  // namespace lexgrid
