#include "models/tokenizers/pre_tokenizers.h"

#include <algorithm>
#include <cctype>
#include <iterator>
#include <map>

#include <boost/algorithm/string/replace.hpp>
#include <unicode/uchar.h>

#include "core/text.h"
#include "models/json_file.h"
#include "models/tokenizers/regex.h"
#include "models/tokenizers/steps.h"

namespace lexgrid {
namespace {

using nlohmann::json;

/// What becomes of the text at which a fragment is split.
enum class Delimiter { removed, isolated, merged_with_previous, merged_with_next };

std::vector<Fragment> split_fragment(const Fragment& whole, const std::vector<Span>& delimiters, Delimiter behavior) {
  std::vector<Fragment> parts;
  std::size_t done = 0;
  const auto cut_at = [&](std::size_t end) {
    if (end > done)
      parts.push_back({whole.text.substr(done, end - done), done == 0 ? whole.position : TextPosition::later});
    done = end;
  };
  for (const auto [begin, end] : delimiters) {
    if (behavior != Delimiter::merged_with_previous) cut_at(begin);
    if (behavior == Delimiter::removed) done = end;
    if (behavior != Delimiter::merged_with_next) cut_at(end);
  }
  cut_at(whole.text.size());
  return parts;
}

std::vector<Span> occurrences_of(std::string_view wanted, std::string_view text) {
  std::vector<Span> spans;
  for (auto place = text.find(wanted); place != std::string_view::npos; place = text.find(wanted, spans.back().end))
    spans.push_back({place, place + wanted.size()});
  return spans;
}

PreTokenizer splitting_at(std::string_view pattern, Delimiter behavior) {
  return [regex = Regex(pattern), behavior](const Fragment& whole) {
    return split_fragment(whole, regex.find_all(whole.text), behavior);
  };
}

/// The `tokenizers` library matches with Oniguruma, which reads anchors and a few escapes otherwise than ICU does.
void require_shared_syntax(const std::string& pattern) {
  const std::vector<Span> found = Regex(R"(\\[bBhHwW]|(?<![\[\\])\^|(?<!\\)\$|\[:|\(\?m)").find_all(pattern);
  if (found.empty()) return;
  throw Error("the Split pre-tokenizer's pattern has '{}', which is not supported",
              pattern.substr(found.front().begin, found.front().end - found.front().begin));
}

PreTokenizer split_step(const json& step) {
  const std::map<std::string, Delimiter> behaviors{{"Removed", Delimiter::removed},
                                                   {"Isolated", Delimiter::isolated},
                                                   {"MergedWithPrevious", Delimiter::merged_with_previous},
                                                   {"MergedWithNext", Delimiter::merged_with_next}};
  const std::string name = step.at("behavior");
  const bool inverted = value_or(step, "invert", false);
  if (!behaviors.contains(name) || (inverted && name != "Isolated"))
    throw Error("the Split pre-tokenizer's behavior '{}'{} is not supported", name, inverted ? ", inverted," : "");
  const Delimiter behavior = behaviors.at(name);
  if (step.at("pattern").contains("Regex")) {
    const std::string pattern = step.at("pattern").at("Regex");
    require_shared_syntax(pattern);
    return splitting_at(pattern, behavior);
  }
  const std::string delimiter = step.at("pattern").at("String");
  if (delimiter.empty()) throw Error("the Split pre-tokenizer's pattern is empty");
  return [delimiter, behavior](const Fragment& whole) {
    return split_fragment(whole, occurrences_of(delimiter, whole.text), behavior);
  };
}

PreTokenizer byte_level_step(const json& step) {
  // GPT-2's words: contractions, then runs of letters, digits or signs with the space before them, then spaces.
  const Regex words(
      R"('(?:s|t|re|ve|m|ll|d)| ?\p{L}+| ?\p{N}+| ?[^\p{WSpace}\p{L}\p{N}]+|\p{WSpace}+(?!\P{WSpace})|\p{WSpace}+)");
  const bool adds_space = step.at("add_prefix_space");
  const bool splits = value_or(step, "use_regex", true);
  return [=](Fragment whole) {
    if (adds_space && whole.position != TextPosition::attached && !whole.text.starts_with(' '))
      whole.text.insert(0, " ");
    return split_fragment(whole, splits ? words.find_all(whole.text) : std::vector<Span>(), Delimiter::isolated);
  };
}

PreTokenizer metaspace_step(const json& step) {
  if (step.at("replacement") != space_mark) throw Error("Metaspace with a mark other than ▁ is not supported");
  // Older files have `add_prefix_space` in the place of the scheme.
  const std::string scheme =
      value_or(step, "add_prefix_space", true) ? value_or<std::string>(step, "prepend_scheme", "always") : "never";
  if (scheme != "always" && scheme != "first" && scheme != "never")
    throw Error("Metaspace's prepend_scheme '{}' is not supported", scheme);
  const bool marks_start = scheme != "never";
  const bool marks_later = scheme == "always";
  const bool splits = value_or(step, "split", true);
  return [=](Fragment whole) {
    boost::replace_all(whole.text, " ", space_mark);
    const bool marks = (marks_start && whole.position == TextPosition::start) ||
                       (marks_later && whole.position == TextPosition::later);
    if (marks && !whole.text.starts_with(space_mark)) whole.text.insert(0, space_mark);
    const std::vector<Span> cuts = splits ? occurrences_of(space_mark, whole.text) : std::vector<Span>();
    return split_fragment(whole, cuts, Delimiter::merged_with_next);
  };
}

bool is_punctuation(char32_t character) {
  return character < 0x80 ? std::ispunct(static_cast<int>(character)) != 0 : in_categories(character, U_GC_P_MASK);
}

/// Splits at white space, and makes a word of each punctuation mark.
std::vector<Fragment> split_as_bert(const Fragment& whole) {
  std::vector<Fragment> parts;
  std::u32string word;
  TextPosition position = whole.position;
  for (const char32_t character : to_code_points(whole.text + ' ')) {
    const bool alone = is_punctuation(character);
    if (!alone && !is_space(character)) {
      word += character;
      continue;
    }
    if (!word.empty()) parts.push_back({to_utf8(word), position});
    if (alone) parts.push_back({to_utf8({&character, 1})});
    word.clear();
    position = TextPosition::later;
  }
  return parts;
}

PreTokenizer pre_tokenizer_step(const json& step) {
  const std::string type = step.at("type");
  if (type == "BertPreTokenizer") return split_as_bert;
  if (type == "ByteLevel") return byte_level_step(step);
  if (type == "Metaspace") return metaspace_step(step);
  if (type == "Split") return split_step(step);
  if (type == "WhitespaceSplit") return splitting_at(R"(\p{WSpace}+)", Delimiter::removed);
  if (type == "Digits")
    return splitting_at(step.at("individual_digits") == true ? R"(\p{N})" : R"(\p{N}+)", Delimiter::isolated);
  throw Error("the pre-tokenizer '{}' is not supported", type);
}

}  // namespace

PreTokenizer make_pre_tokenizer(const json& description) {
  std::vector<PreTokenizer> steps;
  for (const json& step : steps_of(description, "pretokenizers")) steps.push_back(pre_tokenizer_step(step));
  return [steps = std::move(steps)](Fragment whole) {
    std::vector<Fragment> fragments{std::move(whole)};
    for (const PreTokenizer& step : steps) {
      std::vector<Fragment> parts;
      for (Fragment& fragment : fragments) std::ranges::move(step(std::move(fragment)), std::back_inserter(parts));
      fragments = std::move(parts);
    }
    return fragments;
  };
}

}  // namespace lexgrid
