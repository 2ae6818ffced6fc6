#include "core/io/rows/headings.h"

#include <algorithm>

#include <unicode/uchar.h>

#include "core/text.h"

namespace lexgrid {
namespace {

/// `names` is a list with spaces between its items.
bool is_one_of(std::string_view heading, std::string_view names) {
  return std::ranges::count(split(names, ' '), heading) > 0;
}

bool has_any_of(std::string_view heading, std::string_view parts) {
  return std::ranges::any_of(split(parts, ' '),
                             [&](auto part) { return heading.find(part) != std::string_view::npos; });
}

}  // namespace

std::string heading_of(std::string_view cell) {
  std::u32string letters = to_code_points(lowercase(decompose(cell)));
  std::erase_if(letters, [](char32_t sign) { return !in_categories(sign, U_GC_L_MASK | U_GC_N_MASK | U_GC_MC_MASK); });
  std::string heading = to_utf8(letters);
  if (heading.size() > 1 && heading.ends_with('s')) heading.pop_back();
  // "sentence #" numbers the sentences.
  return trim(cell).ends_with('#') ? heading + "number" : heading;
}

std::string stem_of(const std::string& heading) {
  std::string stem = heading.substr(0, heading.find_last_not_of("0123456789") + 1);
  if (stem.size() > 1 && stem != heading && stem.ends_with('s')) stem.pop_back();
  return stem == "unnamed" ? "" : stem;
}

std::optional<std::size_t> number_of(const std::string& heading) {
  return parse_number<std::size_t>(std::string_view(heading).substr(heading.find_last_not_of("0123456789") + 1));
}

int names_sentence(std::string_view heading) {
  if (is_one_of(heading, "sentence frase oracion oracao sentenca satz")) return 3;
  if (heading.ends_with("sentence")) return 2;
  return is_one_of(heading, "text context sent phrase texto contexto contexte contesto kontext") ? 1 : 0;
}

int names_target(std::string_view heading) {
  if (is_one_of(heading,
                "target targetword complexword difficultword palabracompleja palabraobjetivo palabradificil "
                "palavracomplexa palavraalvo palavradificil alvo objetivo motcomplexe motcible cible zielwort "
                "parolacomplessa"))
    return 2;
  return is_one_of(heading, "word complex token palabra palavra paraula mot parola wort") ? 1 : 0;
}

int names_offset(std::string_view heading) {
  return heading == "offset" ? 1 : 0;
}

std::optional<WordKind> kind_named(std::string_view stem) {
  if (names_metadata(stem) || names_votes(stem)) return std::nullopt;
  if (stem.starts_with("gold") || stem.starts_with("annotator") ||
      is_one_of(stem, "annotation anotador annotateur annotatore worker rater judge participant"))
    return WordKind::gold;
  if (stem.starts_with("pred")) return WordKind::predictions;
  return std::nullopt;
}

bool names_words(std::string_view stem) {
  if (names_metadata(stem) || names_votes(stem)) return false;
  return kind_named(stem) || stem.ends_with("label") || stem.ends_with("substitute") ||
         is_one_of(
             stem,
             "sub substitution replacement candidate simplification synonym answer suggestion alternative choice "
             "simpleword simplerword sustituto substituto substitut sostituto sostituti sinonimo sinonim sinonimi "
             "synonyme ersatz");
}

bool names_votes(std::string_view stem) {
  return !names_metadata(stem) && (has_any_of(stem, "vote weight") || stem.ends_with("count") || stem == "voto");
}

bool names_metadata(std::string_view stem) {
  if (has_any_of(stem, "comment comentari kommentar remark observac complexity difficulty score probabilit confidence"))
    return true;
  // An annotator's name may end in "id" too.
  const bool is_id = stem.ends_with("id") &&
                     (stem.size() > 7 || is_one_of(stem, "id uid docid rowid sentid wordid itemid textid tokenid"));
  return is_id || stem.ends_with("note") || stem.ends_with("number") || stem.ends_with("offset") ||
         stem.ends_with("index") || stem.ends_with("tag") ||
         is_one_of(
             stem,
             "no nr row idx key lang language idioma lingua langue sprache po upo xpo partofspeech wordclas lemma "
             "nota notiz remarque bemerkung anmerkung memo source corpu dataset subset split domain genre topic "
             "category type date timestamp statu checked url document doc file start end position level cefr "
             "prob logit frequency freq length system model run team");
}

}  // namespace lexgrid
