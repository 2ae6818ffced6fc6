#pragma once

#include <functional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/candidate.h"
#include "core/instance.h"
#include "strategies/outside/call_batches.h"

namespace lexgrid {

/// A user's own generator, feature, filter or ranker, which runs in another process and answers requests in JSON.
/// Every request also holds the instance.
class OutsideMethod {
 public:
  virtual ~OutsideMethod() = default;

  /// Returns the answer's words, each with its "score" where the answer has `scores` too.
  CandidateList ask_for_words(const Instance& instance, nlohmann::json request);

  /// Returns those of `offered` that the answer names, in its order. Throws for any other word.
  CandidateList ask_to_choose(const Instance& instance, nlohmann::json request, const CandidateList& offered);

  /// Returns one score for each word, with NaN for the answer's null.
  std::vector<double> ask_for_scores(const Instance& instance, const std::vector<std::string>& words);

  virtual CallBatches batches() const { return {}; }

 protected:
  /// Throws for an answer of the wrong shape, with the right one as its message.
  using Check = std::function<void(const nlohmann::json& answer)>;

 private:
  /// Returns an answer that has passed the check.
  virtual nlohmann::json answer_to(const Instance& instance, const nlohmann::json& request, const Check& check) = 0;
  /// Such as "the program mine.py".
  virtual std::string description() const = 0;

  nlohmann::json ask(const Instance& instance, nlohmann::json request, const Check& check);
};

}  // namespace lexgrid
