#include "strategies/outside/method.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/text.h"

namespace lexgrid {
namespace {

using nlohmann::json;

bool has_scores(const json& answer, std::size_t count) {
  const auto is_score = [](const json& value) { return value.is_number() || value.is_null(); };
  return answer.contains("scores") && answer["scores"].is_array() && answer["scores"].size() == count &&
         std::ranges::all_of(answer["scores"], is_score);
}

void check_words(const json& answer) {
  if (!answer.contains("words") || !answer["words"].is_array() ||
      !std::ranges::all_of(answer["words"], &json::is_string))
    throw Error(R"({{"id": ..., "words": ["a", "b"]}})");
}

void check_scored_words(const json& answer) {
  check_words(answer);
  if (answer.contains("scores") && !has_scores(answer, answer["words"].size()))
    throw Error(R"({{"id": ..., "words": ["a", "b"], "scores": [0.9, 0.1]}} with a number or null for each word)");
}

}  // namespace

CandidateList OutsideMethod::ask_for_words(const Instance& instance, json request) {
  const json answer = ask(instance, std::move(request), check_scored_words);
  CandidateList words;
  for (const json& word : answer["words"]) {
    const json score = answer.contains("scores") ? answer["scores"][words.size()] : json();
    words.push_back({word});
    if (!score.is_null()) words.back().scores["score"] = score;
  }
  return words;
}

CandidateList OutsideMethod::ask_to_choose(const Instance& instance, json request, const CandidateList& offered) {
  const json answer = ask(instance, std::move(request), check_words);
  CandidateList chosen;
  for (const std::string word : answer["words"]) {
    const auto found = std::ranges::find(offered, normalized_word(word), &Candidate::word);
    if (found == offered.end())
      throw Error("{} answered '{}', which is no candidate; a ranker or a filter adds no word", description(), word);
    chosen.push_back(*found);
  }
  return merge({&chosen, 1});
}

std::vector<double> OutsideMethod::ask_for_scores(const Instance& instance, const std::vector<std::string>& words) {
  const json answer = ask(instance, {{"words", words}}, [&](const json& given) {
    if (!has_scores(given, words.size()))
      throw Error(R"({{"id": ..., "scores": [...]}} with a finite number or null for each of the {})",
                  counted(words.size(), "word"));
  });
  std::vector<double> scores;
  for (const json& score : answer["scores"]) scores.push_back(score.is_null() ? NAN : score.get<double>());
  return scores;
}

json OutsideMethod::ask(const Instance& instance, json request, const Check& check) {
  request.update({{"language", instance.language},
                  {"sentence", instance.sentence},
                  {"target", instance.target},
                  {"offset", instance.span ? std::ssize(to_code_points(instance.before())) : -1}});
  return answer_to(instance, request, check);
}

}  // namespace lexgrid
