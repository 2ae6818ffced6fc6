#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/instance.h"
#include "core/io/rows/rows.h"
#include "datasets/gold.h"

namespace lexgrid {

/// The organisers' rule, if these rows are one of the datasets of TSAR-2022, MLSP 2024 or LexMTurk. A dataset is known
/// by the set of its targets, so in any file, layout and order of rows.
std::optional<ScoringRule> rule_of_published(std::span<const Row> rows);

/// The codes of MLSP 2024's ten languages.
std::vector<std::string> mlsp_languages();

/// What MLSP's files call the language, such as "Spanish". Empty for one that the task lacks.
std::string_view mlsp_name_of(std::string_view language);

/// Whether these are all the rows of MLSP's cleaned test set for the language, in any order.
bool is_mlsp_test_set(std::span<const Instance> instances, std::string_view language);

/// A short digest of the letters and digits of the sentence and the target.
std::string row_fingerprint(const Instance& instance);

/// Whether any of them is a row of MLSP's test sets, whose gold must not be republished. Rows are known one by one, so
/// that a pilot, a split or a mixture with other data is found too.
bool has_gated_row(std::span<const Instance> instances);

/// Whether every one of them is a row of MLSP's trial or test sets, as in a pilot or a split of one.
bool are_mlsp_rows(std::span<const Row> rows);

}  // namespace lexgrid
