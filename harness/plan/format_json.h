#pragma once

#include <nlohmann/json.hpp>

#include "datasets/dataset.h"

namespace lexgrid {

// How a dataset's file was read, as a run's configuration records it.

NLOHMANN_JSON_SERIALIZE_ENUM(DatasetFormat::Layout, {{DatasetFormat::Layout::tsar, "tsar"},
                                                     {DatasetFormat::Layout::benchls, "benchls"},
                                                     {DatasetFormat::Layout::cental, "cental"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ColumnChoice, sentence, target, offset, words, ignore, split, sheet)

inline void to_json(nlohmann::ordered_json& json, const DatasetFormat& format) {
  json = {{"layout", format.layout}, {"encoding", format.encoding}};
  if (format.columns != ColumnChoice()) json["columns"] = format.columns;
  if (format.scoring) json["scoring"] = name_of(*format.scoring);
}

inline void from_json(const nlohmann::ordered_json& json, DatasetFormat& format) {
  format.layout = json.value("layout", format.layout);
  format.encoding = json.value("encoding", format.encoding);
  format.columns = json.value("columns", format.columns);
  if (json.contains("scoring")) format.scoring = scoring_rule_named(json.at("scoring").get<std::string>());
}

}  // namespace lexgrid
