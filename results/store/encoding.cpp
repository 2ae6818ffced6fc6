#include "results/store/encoding.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <ranges>

#include <boost/endian/arithmetic.hpp>
#include <boost/json/monotonic_resource.hpp>
#include <boost/json/parse.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <fmt/compile.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/error.h"

namespace lexgrid {
namespace {

using nlohmann::json;

// Building a tree of a run's traces would take longer than ranking does, so they are written straight into the text.

void write(std::string& text, const std::string& word) {
  const auto is_plain = [](char sign) { return sign >= ' ' && sign <= '~' && sign != '"' && sign != '\\'; };
  if (std::ranges::all_of(word, is_plain)) {
    ((text += '"') += word) += '"';
  } else {
    text += json(word).dump();
  }
}

void write(std::string& text, std::size_t number) {
  if (number < 10) {
    text += static_cast<char>('0' + number);
  } else {
    const fmt::format_int digits(number);
    text.append(digits.data(), digits.size());
  }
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
  text.append(reinterpret_cast<const char*>(judgement.marks.data()), judgement.marks.size());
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

/// For the columns that a command reads for every instance of many runs. It is several times as fast as nlohmann's.
class ParsedList {
 public:
  explicit ParsedList(std::string_view text)
      : memory_(8 * text.size()),
        value_(boost::json::parse(text, &memory_, {.numbers = boost::json::number_precision::precise})) {}

  const boost::json::array& items() const { return value_.as_array(); }

 private:
  boost::json::monotonic_resource memory_;
  boost::json::value value_;
};

std::string text_of(const boost::json::value& value) {
  return std::string(value.as_string().subview());
}

Grading grading_of(const boost::json::value& pair) {
  return {text_of(pair.at(0)), pair.at(1).to_number<std::size_t>()};
}

Candidate candidate_from_json(const json& item) {
  return {item.at(0), item.at(1), item.at(2)};
}

void append_score(std::string& bytes, double score) {
  const boost::endian::little_float64_t stored = score;
  bytes.append(reinterpret_cast<const char*>(stored.data()), sizeof stored);
}

double take_score(std::string_view& bytes) {
  boost::endian::little_float64_t stored;
  bytes.copy(reinterpret_cast<char*>(stored.data()), sizeof stored);
  bytes.remove_prefix(sizeof stored);
  return stored;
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
  const ParsedList list(text);
  std::vector<std::string> words(list.items().size());
  std::ranges::transform(list.items(), words.begin(), text_of);
  return words;
}

EncodedValues encode_instance_values(std::span<const double> values) {
  // The view reads through the list for each instance, so a long one is not worth it.
  constexpr std::size_t most_distinct = 256;
  boost::unordered_flat_map<std::uint64_t, std::size_t> place_of;
  std::vector<double> distinct;
  std::vector<std::size_t> places(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto [known, is_new] = place_of.try_emplace(std::bit_cast<std::uint64_t>(values[i]), distinct.size());
    if (is_new) distinct.push_back(values[i]);
    if (distinct.size() > most_distinct) return {list_of(values)};
    places[i] = known->second;
  }
  return {list_of(places), list_of(distinct)};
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
  const ParsedList list(text);
  for (const auto& item : list.items()) words.push_back({text_of(item.at(0)), item.at(1).to_number<std::size_t>()});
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
  CandidateList candidates;
  for (const json& item : json::parse(text)) candidates.push_back(candidate_from_json(item));
  return candidates;
}

std::string encode_filters(std::span<const FilterTrace> chain) {
  return list_of(chain);
}

std::vector<FilterTrace> decode_filters(const std::string& text) {
  return chain_from_json(json::parse(text));
}

EncodedTrace encode_trace(const Trace& trace, std::span<const std::string> words) {
  static const Candidate unscored;
  const auto& named = (trace.ranked.empty() ? unscored : trace.ranked.front()).scores;
  EncodedTrace encoded{.score_names = list_of(named | std::views::keys)};
  std::string& text = encoded.trace;
  const auto write_candidates = [&](const CandidateList& list) {
    text += ",[";
    auto word = words.begin();
    for (const Candidate& candidate : list) {
      // The list mostly has the order of the words.
      word = std::find(word, words.end(), candidate.word);
      if (word == words.end()) word = std::ranges::find(words, candidate.word);
      if (word != words.end() && candidate.whole_word &&
          std::ranges::equal(candidate.scores | std::views::keys, named | std::views::keys)) {
        write(text, static_cast<std::size_t>(word++ - words.begin()));
        for (const auto& [name, score] : candidate.scores) append_score(encoded.scores, score);
      } else {
        write(text, candidate);
      }
      text += ',';
    }
    close(text, ']');
  };
  text.reserve(128);
  encoded.scores.reserve((trace.ranked.size() + trace.selected.size()) * named.size() * sizeof(double));
  write_list(text += '[', trace.filters);
  write_candidates(trace.ranked);
  write_list(text += ',', trace.post_filters);
  write_candidates(trace.selected);
  if (trace.substitution != SubstitutionAnswer()) text += ',' + to_object(trace.substitution).dump();
  text += ']';
  return encoded;
}

Trace decode_trace(const EncodedTrace& encoded, std::span<const std::string> words) {
  const std::vector<std::string> names =
      encoded.score_names.empty() ? std::vector<std::string>() : decode_words(encoded.score_names);
  std::string_view scores = encoded.scores;
  const auto read_candidates = [&](const json& items) {
    CandidateList list;
    for (const json& item : items) {
      if (item.is_array()) {
        list.push_back(candidate_from_json(item));
        continue;
      }
      if (item.get<std::size_t>() >= words.size() || scores.size() < names.size() * sizeof(double))
        throw Error("a stored trace does not fit its run's words, so the database is damaged");
      Candidate& candidate = list.emplace_back(Candidate{words[item.get<std::size_t>()]});
      for (const std::string& name : names) candidate.scores[name] = take_score(scores);
    }
    return list;
  };
  const json parts = json::parse(encoded.trace);
  return {chain_from_json(parts.at(0)), read_candidates(parts.at(1)), chain_from_json(parts.at(2)),
          read_candidates(parts.at(3)), parts.size() > 4 ? answer_from_json(parts.at(4)) : SubstitutionAnswer()};
}

std::string encode_judgements(std::span<const Judgement> judgements) {
  return list_of(judgements);
}

std::vector<Judgement> decode_judgements(const std::string& text) {
  const ParsedList list(text);
  std::vector<Judgement> judgements;
  judgements.reserve(list.items().size());
  for (const boost::json::value& item : list.items()) {
    const std::string_view marks = item.at(0).as_string().subview();
    Judgement& judgement =
        judgements.emplace_back(Judgement{std::vector<Mark>(marks.size()), item.at(1).to_number<std::size_t>()});
    std::ranges::transform(marks, judgement.marks.begin(), [](char mark) { return static_cast<Mark>(mark); });
    if (item.as_array().size() == 2) continue;
    for (const boost::json::value& value : item.at(2).as_array())
      judgement.measures.push_back(value.is_null() ? std::nullopt : std::optional(value.to_number<double>()));
    judgement.acceptable = grading_of(item.at(3));
    judgement.conceivable = grading_of(item.at(4));
  }
  return judgements;
}

}  // namespace lexgrid
