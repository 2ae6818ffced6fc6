#include "models/known_scripts.h"

#include <algorithm>
#include <map>

#include <unicode/uscript.h>

#include "core/error.h"
#include "core/text.h"
#include "models/checkpoints/encoder_config.h"
#include "models/model_folder.h"
#include "models/tokenizers/tokenizer.h"

namespace lexgrid {
namespace {

using CountByScript = std::map<std::string, std::size_t>;

/// So many sentences show a dataset's script.
constexpr std::size_t most_sentences = 1000;

std::string script_of(char32_t letter) {
  UErrorCode status = U_ZERO_ERROR;
  return uscript_getName(uscript_getScript(static_cast<UChar32>(letter), &status));
}

std::string commonest_script(const CountByScript& counts) {
  return counts.empty() ? "" : std::ranges::max_element(counts, {}, &CountByScript::value_type::second)->first;
}

/// A token counts for the script of its first letter.
CountByScript tokens_by_script(const Tokenizer& tokenizer, const std::filesystem::path& model) {
  CountByScript counts;
  const std::int64_t size = read_encoder_config(model / config_file).vocabulary;
  for (TokenId id = 0; id < size; ++id) {
    const std::u32string piece = to_code_points(tokenizer.segmenter->piece(id).bytes);
    if (!piece.empty() && is_letter(piece.front())) ++counts[script_of(piece.front())];
  }
  return counts;
}

/// A byte-level tokenizer has no unknown token, and spells what it does not know in parts of characters.
double unknown_share(const Tokenizer& tokenizer, std::span<const Instance> instances) {
  double tokens = 0;
  double unknown = 0;
  for (const Instance& instance : instances.first(std::min(most_sentences, instances.size()))) {
    for (const TokenId id : tokenizer.segmenter->encode(instance.sentence)) {
      const std::string bytes = tokenizer.segmenter->piece(id).bytes;
      tokens += 1;
      unknown += tokenizer.special_tokens.contains(id) || repair_utf8(bytes) != bytes ? 1 : 0;
    }
  }
  return unknown / std::max(1.0, tokens);
}

}  // namespace

std::string main_script(std::span<const Instance> instances) {
  CountByScript counts;
  for (const Instance& instance : instances.first(std::min(most_sentences, instances.size()))) {
    for (const char32_t sign : to_code_points(instance.sentence)) {
      if (is_letter(sign)) ++counts[script_of(sign)];
    }
  }
  return commonest_script(counts);
}

bool is_main_script(const std::filesystem::path& model, const std::string& script) {
  return script == commonest_script(tokens_by_script(load_tokenizer(model), model));
}

void check_script(const std::filesystem::path& model, std::span<const Instance> instances) {
  const Tokenizer tokenizer = load_tokenizer(model);
  const std::string script = main_script(instances);
  CountByScript counts = tokens_by_script(tokenizer, model);
  const double share = unknown_share(tokenizer, instances);
  // An English BERT has under a hundred tokens of each other alphabet, and a multilingual one several hundred at least.
  const bool has_letters_alone = counts[script] < std::min<std::size_t>(200, counts[commonest_script(counts)] / 100);
  if (share <= 0.2 && !has_letters_alone) return;
  throw Error(
      "it does not know the {} script: {:.0f}% of the dataset's tokens are unknown to it, and its vocabulary has {} in "
      "that script; take a multilingual model, such as FacebookAI/xlm-roberta-base",
      script, 100 * share, counted(counts[script], "token"));
}

}  // namespace lexgrid
