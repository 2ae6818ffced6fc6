#pragma once

#include <cstdint>

#include "results/store/records.h"
#include "results/store/sql.h"

// The tables behind the view `features`.
namespace lexgrid {

/// Stores the run's scored words and their features, less the word lists and values that the database has already.
/// Throws where the values do not fit the words and columns.
void store_features(SQLite::Database& connection, std::int64_t result, const RunResult& run);

/// A query for each (feature, instance, word) of the table `feature_values` that some run shows.
inline constexpr const char* used_feature_values =
    "SELECT feature, instance, w.value AS word FROM (SELECT DISTINCT feature, list FROM main.result_features) "
    "JOIN main.word_list_rows USING (list), json_each(words) w";

}  // namespace lexgrid
