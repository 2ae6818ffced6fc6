#include "results/encoding.h"

#include <nlohmann/json.hpp>

namespace lexgrid {
namespace {

using nlohmann::json;

json candidates_to_json(std::span<const Candidate> candidates) {
  json items = json::array();
  for (const Candidate& candidate : candidates) {
    items.push_back(json::array({candidate.word, candidate.whole_word, candidate.scores}));
  }
  return items;
}

CandidateList candidates_from_json(const json& items) {
  CandidateList candidates;
  for (const json& item : items) candidates.push_back({item.at(0), item.at(1), item.at(2)});
  return candidates;
}

json chain_to_json(const std::vector<FilterTrace>& chain) {
  json items = json::array();
  for (const FilterTrace& filter : chain) {
    json edits = json::array();
    for (const Edit& edit : filter.edits) edits.push_back(json::array({edit.list, edit.place, edit.from, edit.to}));
    items.push_back(json::array({filter.filter, filter.seen, edits}));
  }
  return items;
}

std::vector<FilterTrace> chain_from_json(const json& items) {
  std::vector<FilterTrace> chain;
  for (const json& item : items) {
    FilterTrace& filter = chain.emplace_back(FilterTrace{item.at(0), item.at(1)});
    for (const json& edit : item.at(2)) filter.edits.push_back({edit.at(0), edit.at(1), edit.at(2), edit.at(3)});
  }
  return chain;
}

}  // namespace

std::string encode_words(const std::vector<std::string>& words) {
  return json(words).dump();
}

std::vector<std::string> decode_words(const std::string& text) {
  return json::parse(text);
}

std::string encode_gold(const Gold& gold) {
  json items = json::array();
  for (const auto& [word, votes] : gold.words()) items.push_back(json::array({word, votes}));
  return items.dump();
}

Gold decode_gold(const std::string& text, const GoldWord& target) {
  std::vector<GoldWord> words{target};
  for (const json& item : json::parse(text)) words.push_back({item.at(0), item.at(1)});
  return {words, target.word};
}

std::string encode_candidates(std::span<const Candidate> candidates) {
  return candidates_to_json(candidates).dump();
}

CandidateList decode_candidates(const std::string& text) {
  return candidates_from_json(json::parse(text));
}

std::string encode_trace(const Trace& trace) {
  return json::array({chain_to_json(trace.filters), candidates_to_json(trace.ranked), chain_to_json(trace.post_filters),
                      candidates_to_json(trace.selected)})
      .dump();
}

Trace decode_trace(const std::string& text) {
  const json parts = json::parse(text);
  return {chain_from_json(parts.at(0)), candidates_from_json(parts.at(1)), chain_from_json(parts.at(2)),
          candidates_from_json(parts.at(3))};
}

std::string encode_judgements(std::span<const Judgement> judgements) {
  json items = json::array();
  for (const Judgement& judgement : judgements) {
    std::string marks;
    for (const Mark mark : judgement.marks) marks += static_cast<char>(mark);
    items.push_back(json::array({marks, judgement.gold_size}));
  }
  return items.dump();
}

std::vector<Judgement> decode_judgements(const std::string& text) {
  std::vector<Judgement> judgements;
  for (const json& item : json::parse(text)) {
    Judgement& judgement = judgements.emplace_back(Judgement{{}, item.at(1)});
    for (const char mark : item.at(0).get_ref<const std::string&>()) judgement.marks.push_back(static_cast<Mark>(mark));
  }
  return judgements;
}

}  // namespace lexgrid
