#include "results/encoding.h"

#include <nlohmann/json.hpp>

namespace lexgrid {

using nlohmann::json;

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

Gold decode_gold(const std::string& text) {
  std::vector<GoldWord> words;
  for (const json& item : json::parse(text)) words.push_back({item.at(0), item.at(1)});
  return {words, ""};
}

std::string encode_candidates(std::span<const Candidate> candidates) {
  json items = json::array();
  for (const Candidate& candidate : candidates) {
    items.push_back(json::array({candidate.word, candidate.whole_word, candidate.scores}));
  }
  return items.dump();
}

CandidateList decode_candidates(const std::string& text) {
  CandidateList candidates;
  for (const json& item : json::parse(text)) candidates.push_back({item.at(0), item.at(1), item.at(2)});
  return candidates;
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
