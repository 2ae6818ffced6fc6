#pragma once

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

std::string encode_numbers(std::span<const double> numbers);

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

std::string encode_trace(const Trace& trace);
Trace decode_trace(const std::string& text);

std::string encode_judgements(std::span<const Judgement> judgements);
std::vector<Judgement> decode_judgements(const std::string& text);

}  // namespace lexgrid
