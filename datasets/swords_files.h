#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/rows/rows.h"
#include "datasets/dataset.h"

// The JSON files of SWORDS: its datasets, and the results that its scorer reads.
namespace lexgrid {

/// Tells from the start of a text whether it is one of them.
bool is_swords(std::string_view text);

/// The text of a file of rows, or of one of SWORDS's. Those are one long line, so the limit on lines spares them.
std::string read_rows_or_swords(const std::filesystem::path& path, const RowFormat& format);

/// A word as SWORDS matches it. The lemma is taken first, so a word with a capital keeps its ending.
std::string swords_lemma(const Lemmatizer& lemmatizer, const std::string& word, WordNetPos pos);

/// The instances stand in the order of their ids. Substitutes with one lemma pool their labels.
Dataset parse_swords_dataset(std::string_view text, const std::string& file, const std::string& language,
                             const Lemmatizer& lemmatizer);

/// A row for each target, with its id, and its words from the highest score on.
std::vector<Row> parse_swords_answers(std::string_view text, const std::string& file);

/// A result file with these words for each item, whose scores fall with their places.
std::string swords_answers(std::span<const SubstitutionItem> items, std::span<const std::vector<std::string>> words);

}  // namespace lexgrid
