#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/candidate.h"
#include "core/trace.h"
#include "datasets/dataset.h"
#include "metrics/judgement.h"

// The JSON columns of schema/.
namespace lexgrid {

std::string encode_words(const std::vector<std::string>& words);
std::vector<std::string> decode_words(const std::string& text);

/// The columns of `instance_values`. NaN becomes null.
struct EncodedValues {
  std::string by_instance;
  std::optional<std::string> distinct_values;
};
EncodedValues encode_instance_values(std::span<const double> values);

/// Every digit is kept. NaN becomes null, and infinity a number that SQLite reads as such.
std::string encode_feature_row(std::span<const double> values);

std::string encode_gold(const Gold& gold);
Gold decode_gold(const std::string& text, const GoldWord& target, ScoringRule rule);

/// The row's SubstitutionItem and the entries of its gold. Empty for a dataset that has no items.
std::string encode_item(const Dataset& dataset, std::size_t row);
std::pair<SubstitutionItem, std::vector<GoldEntry>> decode_item(const std::string& text);

std::string encode_candidates(std::span<const Candidate> candidates);
CandidateList decode_candidates(const std::string& text);

std::string encode_filters(std::span<const FilterTrace> chain);
std::vector<FilterTrace> decode_filters(const std::string& text);

/// Three columns of `result_rows`, which refer to that row's `words`.
struct EncodedTrace {
  std::string trace;
  std::string score_names;
  std::string scores;

  bool operator==(const EncodedTrace&) const = default;
};
EncodedTrace encode_trace(const Trace& trace, std::span<const std::string> words);
Trace decode_trace(const EncodedTrace& encoded, std::span<const std::string> words);

std::string encode_judgements(std::span<const Judgement> judgements);
std::vector<Judgement> decode_judgements(const std::string& text);

}  // namespace lexgrid
