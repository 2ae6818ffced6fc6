#include <utility>

#include "core/cache/digest.h"
#include "core/cache/memo.h"
#include "core/registry.h"
#include "models/generation/causal_model.h"
#include "strategies/context/prompt_template.h"
#include "strategies/context/prompt_writer.h"
#include "strategies/features/feature.h"

namespace lexgrid {
namespace {

constexpr std::size_t likelihood_version = 1;

SlotEnd added_end(const Parameters& parameters) {
  const auto& name = parameters.get<std::string>("add");
  if (name == "auto")
    return template_ends_at_slot(parameters.get<std::string>("text")) ? SlotEnd::nothing : SlotEnd::text;
  if (name == "nothing") return SlotEnd::nothing;
  if (name == "word_end") return SlotEnd::word;
  return name == "answer_end" ? SlotEnd::answer : SlotEnd::text;
}

class LikelihoodFeature : public WordFeature {
 public:
  LikelihoodFeature(const Parameters& parameters, Runtime& runtime)
      : writer_(parameters),
        end_(added_end(parameters)),
        model_(runtime, parameters.get<Resource>("model"), writer_.key()),
        known_(runtime,
               KeyBuilder("likelihood")
                   .add(likelihood_version)
                   .add(causal_model_version)
                   .add(parameters.get<Resource>("model").digest)
                   .add(writer_.key())
                   .add(parameters.get<std::string>("add"))
                   .finish(),
               "likelihood") {}

  FeatureTable describe(const Pool& pool) override {
    const auto compute = [&](std::span<const std::string> words) {
      Prompt prompt = writer_.prompt(pool.instance);
      prompt.end = end_;
      auto [scores, shortened] = model_.score(prompt, words);
      // Unlike a generator's, a feature's values have no place to record that their prompt was cut.
      if (shortened)
        throw Error("likelihood's prompt for '{}' is too long for the model; lower 'shots', or set 'window'",
                    pool.instance.target);
      return scores;
    };
    return {relative_column("", known_.numbers(pool.instance, pool.words, compute))};
  }

 private:
  PromptWriter writer_;
  SlotEnd end_;
  CausalModel model_;
  Memo known_;
};

void check_causal_template(const std::string& text) {
  template_parameter("text", "").check_text(text);
  if (!fill_masked_template(text, {.span = Span{}}).context.empty())
    throw Error("a causal model reads one text, so its template has no {{pair}}");
}

}  // namespace

Component<Feature> likelihood_feature() {
  std::vector<ParameterSpec> parameters{
      {.name = "model",
       .default_value = Resource{},
       .help = "A causal model, such as HuggingFaceTB/SmolLM2-360M-Instruct.",
       .resource = {.kind = ResourceSpec::Kind::causal_model, .versions = {causal_model_version}},
       .required = true}};
  for (ParameterSpec& spec : PromptWriter::parameters()) {
    if (spec.name == "text") {
      spec.help = "The prompt. It has a {mask}, and may have {sentence}, {before}, {target}, {after} and {en=or|es=o}.";
      spec.check_text = check_causal_template;
    }
    parameters.push_back(std::move(spec));
  }
  parameters.push_back({"add",
                        std::string("auto"),
                        "One more probability to count: the word's end, the answer's end, or the text after the slot. "
                        "auto counts that text, if there is any.",
                        {"auto", "nothing", "word_end", "answer_end", "text_after"}});
  return declare<Feature, LikelihoodFeature>({
      .name = "likelihood",
      .version = likelihood_version,
      .help = "A causal model's log-probability of the word in the slot of a prompt.",
      .parameters = parameters,
      .check_parameters = PromptWriter::check,
  });
}

}  // namespace lexgrid
