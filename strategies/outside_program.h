#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/cache/memo.h"
#include "core/candidate.h"
#include "core/instance.h"
#include "core/io/process.h"
#include "core/parameters.h"

namespace lexgrid {

/// A user's program that answers JSON Lines. It starts at the first request that is not cached, and starts afresh after
/// a failure. Every request also holds the instance.
class OutsideProgram {
 public:
  static std::vector<ParameterSpec> parameters();

  /// `role`, such as "filter", keeps apart the answers of one script that serves as several kinds of component.
  OutsideProgram(const std::string& role, const Parameters& parameters, Runtime& runtime);

  /// Returns the answer's words, each with its "score" where the answer has `scores` too.
  CandidateList ask_for_words(const Instance& instance, nlohmann::json request);

  /// Returns those of `offered` that the answer names, in its order. Throws for any other word.
  CandidateList ask_to_choose(const Instance& instance, nlohmann::json request, const CandidateList& offered);

  /// Returns one score for each word, with NaN for the answer's null.
  std::vector<double> ask_for_scores(const Instance& instance, const std::vector<std::string>& words);

 private:
  /// Throws for an answer of the wrong shape, with the right one as its message. Such an answer is not cached.
  using Check = std::function<void(const nlohmann::json& answer)>;

  nlohmann::json ask(const Instance& instance, nlohmann::json request, const Check& check);
  std::string converse(nlohmann::json request, const std::string& id, const Check& check);
  const std::string& name() const { return parameters_.get<Resource>("script").name; }

  Parameters parameters_;
  Memo answers_;
  /// The components that run the same program in the same role share one process.
  std::unique_ptr<Conversation>& conversation_;
};

}  // namespace lexgrid
