#include "results/store/encoding.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/compile.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace lexgrid {
namespace {

using nlohmann::json;

// Traces are most of what a run stores, and building a tree of them takes longer than ranking does. So they are written
// straight into the text.

void write(std::string& text, const std::string& word) {
  const auto is_plain = [](char sign) { return sign >= ' ' && sign <= '~' && sign != '"' && sign != '\\'; };
  if (std::ranges::all_of(word, is_plain)) {
    text.append(1, '"').append(word).append(1, '"');
  } else {
    text += json(word).dump();
  }
}

void write(std::string& text, std::size_t number) {
  const fmt::format_int digits(number);
  text.append(digits.data(), digits.size());
}

void write(std::string& text, double number) {
  if (!std::isfinite(number)) {
    text += "null";
  } else if (number >= 0 && number < 1e9 && number == std::floor(number) && !std::signbit(number)) {
    write(text, static_cast<std::size_t>(number));
  } else {
    std::array<char, 32> digits{};
    text.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), number));
  }
}

/// Ends a list or an object in which every item has a comma after it.
void close(std::string& text, char bracket) {
  if (text.back() == ',') text.pop_back();
  text += bracket;
}

void write(std::string& text, const Candidate& candidate) {
  write(text += '[', candidate.word);
  text += candidate.whole_word ? ",true,{" : ",false,{";
  for (const auto& [name, score] : candidate.scores) {
    write(text, name);
    write(text += ':', score);
    text += ',';
  }
  close(text, '}');
  text += ']';
}

void write(std::string& text, const Edit& edit) {
  write(text += '[', edit.list);
  write(text += ',', edit.place);
  write(text += ',', edit.from);
  write(text += ',', edit.to);
  text += ']';
}

/// For lexical substitution, the measures and the two gradings follow the marks and the number of gold words.
void write(std::string& text, const Judgement& judgement) {
  text += "[\"";
  for (const Mark mark : judgement.marks) text += static_cast<char>(mark);
  write(text += "\",", judgement.gold_size);
  if (!judgement.measures.empty()) {
    text += ",[";
    for (const std::optional<double> value : judgement.measures) {
      write(text, value.value_or(NAN));
      text += ',';
    }
    close(text, ']');
    for (const Grading* grading : {&judgement.acceptable, &judgement.conceivable})
      text += fmt::format(R"(,["{}",{}])", grading->grades, grading->gold_size);
  }
  text += ']';
}

void write(std::string& text, const FilterTrace& filter);

void write_list(std::string& text, const auto& items) {
  text += '[';
  for (const auto& item : items) {
    write(text, item);
    text += ',';
  }
  close(text, ']');
}

void write(std::string& text, const FilterTrace& filter) {
  write(text += '[', filter.filter);
  write(text += ',', filter.seen);
  write_list(text += ',', filter.edits);
  text += ']';
}

std::string list_of(const auto& items) {
  std::string text;
  write_list(text, items);
  return text;
}

CandidateList candidates_from_json(const json& items) {
  CandidateList candidates;
  for (const json& item : items) candidates.push_back({item.at(0), item.at(1), item.at(2)});
  return candidates;
}

std::vector<FilterTrace> chain_from_json(const json& items) {
  std::vector<FilterTrace> chain;
  for (const json& item : items) {
    FilterTrace& filter = chain.emplace_back(FilterTrace{item.at(0), item.at(1)});
    for (const json& edit : item.at(2)) filter.edits.push_back({edit.at(0), edit.at(1), edit.at(2), edit.at(3)});
  }
  return chain;
}

json to_object(const SubstitutionAnswer& answer) {
  json parts = json::object();
  if (answer.ranking) parts["ranking"] = *answer.ranking;
  if (!answer.spellings.empty()) parts["spellings"] = answer.spellings;
  if (answer.are_guesses) parts["are_guesses"] = true;
  return parts;
}

SubstitutionAnswer answer_from_json(const json& parts) {
  using Words = std::vector<std::string>;
  return {parts.contains("ranking") ? std::optional(parts.at("ranking").get<Words>()) : std::nullopt,
          parts.value("spellings", Words()), parts.value("are_guesses", false)};
}

}  // namespace

std::string encode_words(const std::vector<std::string>& words) {
  return list_of(words);
}

std::vector<std::string> decode_words(const std::string& text) {
  return json::parse(text);
}

std::string encode_numbers(std::span<const double> numbers) {
  return list_of(numbers);
}

std::string encode_feature_row(std::span<const double> values) {
  std::string text = "[";
  for (const double value : values) {
    if (std::isinf(value)) {
      text += value > 0 ? "9e999" : "-9e999";
    } else {
      write(text, value);
    }
    text += ',';
  }
  close(text, ']');
  return text;
}

std::string encode_gold(const Gold& gold) {
  json items = json::array();
  for (const auto& [word, votes] : gold.words()) items.push_back(json::array({word, votes}));
  return items.dump();
}

Gold decode_gold(const std::string& text, const GoldWord& target, ScoringRule rule) {
  std::vector<GoldWord> words{target};
  for (const json& item : json::parse(text)) words.push_back({item.at(0), item.at(1)});
  return {words, target.word, rule};
}

std::string encode_item(const Dataset& dataset, std::size_t row) {
  if (dataset.items.empty()) return {};
  json entries = json::array();
  for (const auto& [word, votes, labels, is_padded] :
       dataset.has_gold() ? dataset.gold[row].entries() : std::vector<GoldEntry>())
    entries.push_back(json::array({word, votes, labels, is_padded}));
  const auto& [id, lexelt, lemma, pos, candidates] = dataset.items[row];
  return json{{"id", id},
              {"lexelt", lexelt},
              {"lemma", lemma},
              {"pos", std::string(1, static_cast<char>(pos))},
              {"candidates", candidates},
              {"entries", entries}}
      .dump();
}

std::pair<SubstitutionItem, std::vector<GoldEntry>> decode_item(const std::string& text) {
  const json item = json::parse(text);
  std::vector<GoldEntry> entries;
  for (const json& entry : item.at("entries")) entries.push_back({entry.at(0), entry.at(1), entry.at(2), entry.at(3)});
  const auto pos = static_cast<WordNetPos>(item.at("pos").get<std::string>().at(0));
  return {SubstitutionItem{item.at("id"), item.at("lexelt"), item.at("lemma"), pos, item.at("candidates")}, entries};
}

std::string encode_candidates(std::span<const Candidate> candidates) {
  return list_of(candidates);
}

CandidateList decode_candidates(const std::string& text) {
  return candidates_from_json(json::parse(text));
}

std::string encode_filters(std::span<const FilterTrace> chain) {
  return list_of(chain);
}

std::vector<FilterTrace> decode_filters(const std::string& text) {
  return chain_from_json(json::parse(text));
}

std::string encode_trace(const Trace& trace) {
  std::string text;
  text.reserve(1024);
  write_list(text += '[', trace.filters);
  write_list(text += ',', trace.ranked);
  write_list(text += ',', trace.post_filters);
  write_list(text += ',', trace.selected);
  if (trace.substitution != SubstitutionAnswer()) text += ',' + to_object(trace.substitution).dump();
  text += ']';
  return text;
}

Trace decode_trace(const std::string& text) {
  const json parts = json::parse(text);
  return {chain_from_json(parts.at(0)), candidates_from_json(parts.at(1)), chain_from_json(parts.at(2)),
          candidates_from_json(parts.at(3)), parts.size() > 4 ? answer_from_json(parts.at(4)) : SubstitutionAnswer()};
}

std::string encode_judgements(std::span<const Judgement> judgements) {
  return list_of(judgements);
}

std::vector<Judgement> decode_judgements(const std::string& text) {
  std::vector<Judgement> judgements;
  for (const json& item : json::parse(text)) {
    Judgement& judgement = judgements.emplace_back(Judgement{{}, item.at(1)});
    for (const char mark : item.at(0).get_ref<const std::string&>()) judgement.marks.push_back(static_cast<Mark>(mark));
    if (item.size() == 2) continue;
    for (const json& value : item.at(2))
      judgement.measures.push_back(value.is_null() ? std::nullopt : std::optional(value.get<double>()));
    judgement.acceptable = {item.at(3).at(0), item.at(3).at(1)};
    judgement.conceivable = {item.at(4).at(0), item.at(4).at(1)};
  }
  return judgements;
}

}  // namespace lexgrid
