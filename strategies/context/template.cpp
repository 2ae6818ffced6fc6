#include "core/registry.h"
#include "strategies/context/context_strategy.h"
#include "strategies/context/prompt_template.h"
#include "strategies/context/prompt_writer.h"

namespace lexgrid {
namespace {

SlotEnd slot_end_of(const Parameters& parameters) {
  const auto& slot = parameters.get<std::string>("slot");
  const bool is_word =
      slot == "auto" ? template_continues_sentence(parameters.get<std::string>("text")) : slot == "word";
  return is_word ? SlotEnd::word : SlotEnd::answer;
}

class Template : public ContextStrategy {
 public:
  explicit Template(const Parameters& parameters) : writer_(parameters), end_(slot_end_of(parameters)) {}

  Prompt prompt(const Instance& instance) override {
    Prompt prompt = writer_.prompt(instance);
    prompt.end = end_;
    return prompt;
  }

 private:
  PromptWriter writer_;
  SlotEnd end_;
};

}  // namespace

Component<ContextStrategy> template_context() {
  std::vector<ParameterSpec> parameters = PromptWriter::parameters();
  parameters.push_back({.name = "slot",
                        .default_value = std::string("auto"),
                        .help = "Whether a causal model writes one word, or an answer that may be a phrase. auto means "
                                "a word if {before} stands directly before {mask}.",
                        .choices = {"auto", "word", "answer"},
                        .is_off_by_default = true});
  return declare<ContextStrategy, Template>({
      .name = "template",
      .version = 2,
      .help = "Your own text around the mask, after any worked examples.",
      .parameters = parameters,
      .check_parameters = PromptWriter::check,
      .ends_at_slot = [](const Parameters& given) { return template_ends_at_slot(given.get<std::string>("text")); },
  });
}

}  // namespace lexgrid
