#include "datasets/swords_files.h"

#include <algorithm>
#include <map>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/io/packed_file.h"
#include "core/text.h"

namespace lexgrid {
namespace {

/// Reads the JSON with `read`, and names the file where it is damaged or lacks a part.
auto reading_json(std::string_view text, const std::string& file, std::string_view kind, const auto& read) {
  try {
    return read(nlohmann::json::parse(text));
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();
    throw Error("{} is not {} of SWORDS: {}", file, kind, abbreviate(cause.substr(cause.find(' ') + 1), 200));
  }
}

WordNetPos swords_pos(const nlohmann::json& tag) {
  if (tag == "VERB") return WordNetPos::verb;
  if (tag == "ADJ") return WordNetPos::adjective;
  return tag == "ADV" ? WordNetPos::adverb : WordNetPos::noun;
}

/// The contexts keep the line ends and indents of their sources, which a model would read as text.
std::string with_single_spaces(std::u32string_view text) {
  std::u32string spaced;
  for (const char32_t character : text) {
    if (!is_space(character) || !spaced.ends_with(U' ')) spaced += is_space(character) ? U' ' : character;
  }
  return to_utf8(spaced);
}

Instance swords_instance(const nlohmann::json& target, const std::string& context, const std::string& language,
                         const std::string& place) {
  const std::string word = target.at("target");
  const std::size_t offset = target.at("offset");
  const std::u32string characters = to_code_points(context);
  const std::size_t length = to_code_points(word).size();
  if (word.empty() || offset > characters.size() ||
      caseless(to_utf8(characters.substr(offset, length))) != caseless(word))
    throw Error("{}: '{}' is not at offset {} of its context", place, abbreviate(word), offset);
  std::string before = with_single_spaces(characters.substr(0, offset));
  if (before.starts_with(' ')) before.erase(0, 1);
  const std::string spelling = with_single_spaces(characters.substr(offset, length));
  const std::string after(trim_end(with_single_spaces(characters.substr(offset + length))));
  return {language, before + spelling + after, on_one_line(word), Span{before.size(), before.size() + spelling.size()}};
}

void add_labels(const nlohmann::json& labels, const std::string& place, GoldEntry& entry) {
  for (const std::string label : labels) {
    if (label != "TRUE" && label != "FALSE" && label != "UNSURE" && label != "TRUE_IMPLICIT" &&
        label != "FALSE_IMPLICIT")
      throw Error("{}: '{}' is no label; SWORDS has TRUE, FALSE and UNSURE", place, abbreviate(label));
    if (label != "UNSURE") ++entry.labels;
    if (label.starts_with("TRUE")) ++entry.votes;
  }
}

Dataset swords_dataset(const nlohmann::json& whole, const std::string& file, const std::string& language,
                       const Lemmatizer& lemmatizer) {
  std::map<std::string, std::map<std::string, GoldEntry>> judged;
  for (const auto& [id, substitute] : whole.at("substitutes").items()) {
    const std::string target = substitute.at("target_id");
    const WordNetPos pos = swords_pos(whole.at("targets").at(target).value("pos", nlohmann::json()));
    add_labels(whole.at("substitute_labels").at(id), fmt::format("{}, substitute {}", file, id),
               judged[target][swords_lemma(lemmatizer, substitute.at("substitute"), pos)]);
  }

  Dataset dataset;
  for (const auto& [id, target] : whole.at("targets").items()) {
    const WordNetPos pos = swords_pos(target.value("pos", nlohmann::json()));
    SubstitutionItem item{id, "", swords_lemma(lemmatizer, target.at("target"), pos), pos};
    std::vector<GoldEntry> entries;
    for (const auto& [lemma, entry] : judged[id]) {
      if (lemma == item.lemma || entry.labels == 0) continue;
      entries.push_back({lemma, entry.votes, entry.labels});
      item.candidates.push_back(lemma);
    }
    if (entries.empty()) {
      dataset.ids_left_out.insert(id);
      continue;
    }
    const std::string context = whole.at("contexts").at(target.at("context_id").get<std::string>()).at("context");
    dataset.instances.push_back(swords_instance(target, context, language, fmt::format("{}, target {}", file, id)));
    dataset.gold.push_back(Gold::of_entries(std::move(entries), ScoringRule::swords));
    dataset.items.push_back(std::move(item));
    dataset.lines.push_back(0);
  }
  if (dataset.items.empty()) throw Error("{} has no target with a labelled substitute", file);
  return dataset;
}

std::vector<Row> swords_rows(const nlohmann::json& whole) {
  std::vector<Row> rows;
  for (const auto& [id, listed] : whole.at("substitutes").items()) {
    auto scored = listed.get<std::vector<std::pair<std::string, double>>>();
    std::ranges::stable_sort(scored, std::ranges::greater{}, &std::pair<std::string, double>::second);
    Row& row = rows.emplace_back(Row{.id = id});
    for (auto& [word, score] : scored) row.words.push_back(std::move(word));
  }
  return rows;
}

}  // namespace

bool is_swords(std::string_view text) {
  constexpr std::size_t enough = 4096;
  std::string start(text.substr(0, enough));
  std::erase_if(start, [](char byte) { return byte <= ' ' || byte > '~'; });
  const auto signs = {R"("substitutes_lemmatized":)", R"("contexts":{")", R"(":{"t:)", R"(":{"s:)"};
  return start.starts_with('{') &&
         std::ranges::any_of(signs, [&](const char* sign) { return start.find(sign) != std::string::npos; });
}

std::string read_rows_or_swords(const std::filesystem::path& path, const RowFormat& format) {
  std::error_code absent;
  if (is_regular_file(path, absent) && is_swords(unpacked_start(path))) return read_text(path, format.text_encoding());
  return read_row_text(path, format);
}

std::string swords_lemma(const Lemmatizer& lemmatizer, const std::string& word, WordNetPos pos) {
  return compose(trim(lowercase(lemmatizer.lemma_of(word, pos))));
}

Dataset parse_swords_dataset(std::string_view text, const std::string& file, const std::string& language,
                             const Lemmatizer& lemmatizer) {
  return reading_json(text, file, "a dataset",
                      [&](const nlohmann::json& whole) { return swords_dataset(whole, file, language, lemmatizer); });
}

std::vector<Row> parse_swords_answers(std::string_view text, const std::string& file) {
  return reading_json(text, file, "a result, with [word, score] pairs for each target,", swords_rows);
}

std::string swords_answers(std::span<const SubstitutionItem> items, std::span<const std::vector<std::string>> words) {
  nlohmann::json substitutes = nlohmann::json::object();
  for (std::size_t row = 0; row < items.size(); ++row) {
    nlohmann::json& listed = substitutes[items[row].id] = nlohmann::json::array();
    for (const std::string& word : words[row])
      listed.push_back(nlohmann::json::array({word, static_cast<double>(words[row].size() - listed.size())}));
  }
  return fmt::format("{{\"substitutes_lemmatized\": false, \"substitutes\": {}}}\n", substitutes.dump());
}

}  // namespace lexgrid
