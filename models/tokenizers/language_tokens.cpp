#include <map>

#include <unicode/locid.h>

#include "core/error.h"
#include "models/tokenizers/regex.h"
#include "models/tokenizers/tokenizer.h"

namespace lexgrid {
namespace {

using TokensBySpelling = std::map<std::string, TokenId>;

TokensBySpelling language_tokens_of(const TextTokenizer& tokenizer) {
  static const Regex form("^(?:__[a-z]{2,3}__|[a-z]{3}_[A-Z][a-z]{3})$");
  TokensBySpelling tokens;
  for (const auto& [id, token] : tokenizer.special_tokens) {
    if (!form.find_all(token).empty()) tokens[token] = id;
  }
  return tokens;
}

std::string renamed(const std::map<std::string, std::string>& names, const std::string& name) {
  return names.contains(name) ? names.at(name) : name;
}

std::string m2m100_spelling(const icu::Locale& locale) {
  return "__" + renamed({{"fil", "tl"}, {"nb", "no"}, {"nso", "ns"}, {"cmn", "zh"}}, locale.getLanguage()) + "__";
}

/// The language's code in ISO 639-3. For a macrolanguage NLLB has that of its standard variety.
std::string nllb_code(const icu::Locale& locale) {
  const std::map<std::string, std::string> varieties{
      {"ara", "arb"}, {"aym", "ayr"}, {"aze", "azj"}, {"cmn", "zho"}, {"din", "dik"}, {"fas", "pes"},
      {"fil", "tgl"}, {"ful", "fuv"}, {"kau", "knc"}, {"kur", "kmr"}, {"lav", "lvs"}, {"mlg", "plt"},
      {"mon", "khk"}, {"msa", "zsm"}, {"nep", "npi"}, {"nor", "nob"}, {"ori", "ory"}, {"orm", "gaz"},
      {"pus", "pbt"}, {"que", "quy"}, {"sqi", "als"}, {"swa", "swh"}, {"uzb", "uzn"}, {"yid", "ydd"}};
  const std::string language = locale.getLanguage();
  return renamed(varieties, language.size() == 3 ? language : locale.getISO3Language());
}

std::string likely_script(icu::Locale locale) {
  UErrorCode status = U_ZERO_ERROR;
  locale.addLikelySubtags(status);
  return renamed({{"Kore", "Hang"}}, locale.getScript());
}

}  // namespace

bool has_language_tokens(const TextTokenizer& tokenizer) {
  return !language_tokens_of(tokenizer).empty();
}

TokenId language_token(const TextTokenizer& tokenizer, const std::string& language) {
  const TokensBySpelling tokens = language_tokens_of(tokenizer);
  if (tokens.empty()) throw Error("the model has no language tokens; take a translation model such as M2M100 or NLLB");
  const icu::Locale locale(language.c_str());
  for (const std::string& spelling : {m2m100_spelling(locale), nllb_code(locale) + '_' + likely_script(locale)}) {
    if (tokens.contains(spelling)) return tokens.at(spelling);
  }
  throw Error("none of the model's {} languages is '{}'; take a model that knows it", tokens.size(), language);
}

}  // namespace lexgrid
