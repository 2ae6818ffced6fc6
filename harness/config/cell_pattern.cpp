#include "harness/config/cell_pattern.h"

#include <algorithm>

#include "harness/config/document.h"
#include "harness/config/keys.h"

namespace lexgrid {
namespace {

using LabelSet = std::set<std::string>;

std::string label_on(const std::string& axis, const CellSpec& cell) {
  if (axis == "dataset") return cell.dataset->label;
  if (axis == "model" || axis == "pool") return cell.source->model_label;
  if (axis == "context") return cell.source->context_label;
  if (axis == "filter") return cell.filter->label;
  if (axis == "post_filter") return cell.post_filter->label;
  if (axis == "precision") return cell.precision;
  return axis == "ranker" ? cell.ranker->label : std::to_string(cell.candidates);
}

/// A dataset or lists of one's own may also go by their label.
LabelSet labels_named(const Node& axis) {
  LabelSet labels;
  const auto add = [&](const auto& values) {
    for (const auto& value : values) labels.insert(value.label);
  };
  // A context's label may be that of a source which has none.
  const auto is_context = [](const Node& item) {
    return item.text != generator_context && item.text != lists_context && item.text != pool_context;
  };
  if (takes_chains(axis.key)) {
    add(axis.key == "ranker" ? parse_rankers(axis) : parse_filters(axis));
    return labels;
  }
  for (const Node& item : axis.alternatives(axis.key)) {
    if (axis.key == "precision") {
      labels.insert(parse_precisions(item).front());
    } else if (axis.key == "context" && is_context(item)) {
      add(parse_contexts(item));
    } else if (axis.key == "dataset" && item.kind == Node::Kind::mapping) {
      add(parse_datasets(item));
    } else if (axis.key == "model" && item.kind == Node::Kind::mapping) {
      add(parse_models(item));
    } else {
      labels.insert((axis.key == "pool" ? pool_prefix : "") + item.scalar(axis.key));
    }
  }
  return labels;
}

}  // namespace

CellPattern::CellPattern(const Node& mapping, const std::string& what) : what_(what) {
  for (const Node& axis : mapping.entries("an " + what, axis_keys().names)) labels_[axis.key] = labels_named(axis);
  if (labels_.empty()) throw Error(mapping.location, "an {} must name at least one axis", what);
}

bool CellPattern::matches(const CellSpec& cell) const {
  return std::ranges::all_of(labels_,
                             [&](const auto& axis) { return axis.second.contains(label_on(axis.first, cell)); });
}

void CellPattern::require_in_grid(const Node& axis, const std::vector<CellSpec>& cells) const {
  LabelSet present;
  for (const CellSpec& cell : cells) present.insert(label_on(axis.key, cell));
  for (const std::string& label : labels_.at(axis.key)) {
    if (present.contains(label)) continue;
    throw Error(axis.location, "this {} matches nothing in the grid: {}", what_,
                unknown_name(axis.key, label, {present.begin(), present.end()}));
  }
}

}  // namespace lexgrid
