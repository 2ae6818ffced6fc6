#include <cctype>

#include "core/registry.h"
#include "core/text.h"
#include "strategies/context/context_strategy.h"

namespace lexgrid {
namespace {

/// LexSubGen works on tokens, and takes none for punctuation but a single sign of ASCII.
bool ends_in_punctuation(std::string_view text) {
  const auto tokens = split_at_spaces(text);
  return !tokens.empty() && tokens.back().size() == 1 &&
         std::ispunct(static_cast<unsigned char>(tokens.back().front())) != 0;
}

std::string with_first_token_as_title(const std::string& text) {
  const std::size_t end = std::min(text.find(' '), text.size());
  return capitalize(lowercase(text.substr(0, end))) + text.substr(end);
}

class LexSubGen : public ContextStrategy {
 public:
  explicit LexSubGen(const Parameters& parameters)
      : embeddings_(parameters.get<bool>("embeddings")), as_sentence_(parameters.get<bool>("as_sentence")) {}

  Prompt prompt(const Instance& instance) override {
    Prompt prompt = masked_sentence(instance);
    if (as_sentence_) {
      prompt.before_slot = with_first_token_as_title(prompt.before_slot);
      if (!ends_in_punctuation(prompt.after_slot)) prompt.after_slot += " .";
    }
    if (prompt.before_slot.empty()) {
      prompt.before_slot = "And ";
      prompt.replaced = lowercase_in(prompt.replaced, instance.language);
    }
    // With this space, a byte-level tokenizer reads the first word as it reads the others.
    prompt.before_slot.insert(0, " ");
    prompt.injection = {prompt.replaced, embeddings_ ? 0 : Prompt::Injection::unguided};
    return prompt;
  }

 private:
  bool embeddings_;
  bool as_sentence_;
};

}  // namespace

Component<ContextStrategy> lexsubgen_context() {
  return declare<ContextStrategy, LexSubGen>({
      .name = "lexsubgen",
      .version = 1,
      .help =
          "Like injection, with LexSubGen's preparation of English: a target that opens its sentence follows \"And\".",
      .parameters = {{.name = "embeddings",
                      .default_value = true,
                      .help = "Favour words near the target. If false, the model only reads the target unmasked."},
                     {.name = "as_sentence",
                      .default_value = false,
                      .help = "Begin with a capital and end with a full stop, as LexSubGen does for BERT."}},
  });
}

}  // namespace lexgrid
