#include "harness/config/exclusions.h"

#include <algorithm>
#include <map>
#include <set>

#include "harness/config/document.h"

namespace lexgrid {
namespace {

using Labels = std::set<std::string>;

std::string label_on(const std::string& axis, const CellSpec& cell) {
  if (axis == "dataset") return cell.dataset->label;
  if (axis == "model" || axis == "pool") return cell.source->model_label;
  if (axis == "context") return cell.source->context_label;
  if (axis == "filter") return cell.filter->label;
  return axis == "ranker" ? cell.ranker->label : std::to_string(cell.candidates);
}

/// Values are written as in the grid. A dataset of one's own may also go by its label.
Labels labels_named(const Node& axis) {
  Labels labels;
  const auto add = [&](const auto& values) {
    for (const auto& value : values) labels.insert(value.label);
  };
  if (axis.key == "context") {
    add(parse_contexts(axis));
  } else if (axis.key == "filter") {
    add(parse_filters(axis));
  } else if (axis.key == "ranker") {
    add(parse_rankers(axis));
  } else {
    for (const Node& item : axis.alternatives(axis.key)) {
      if (axis.key == "dataset" && item.kind == Node::Kind::mapping) {
        add(parse_datasets(item));
      } else {
        labels.insert((axis.key == "pool" ? pool_prefix : "") + item.scalar(axis.key));
      }
    }
  }
  return labels;
}

bool is_overridden(const Node& document, const std::string& axis) {
  const Node* grid = document.find("grid");
  return is_setting(document.find("paired")) || (grid != nullptr && is_setting(grid->find(axis)));
}

void require_in_grid(const Node& axis, const Labels& labels, const std::vector<CellSpec>& cells) {
  Labels present;
  for (const CellSpec& cell : cells) present.insert(label_on(axis.key, cell));
  for (const std::string& label : labels) {
    if (present.contains(label)) continue;
    throw Error(axis.location, "this exclusion matches nothing in the grid: {}",
                unknown_name(axis.key, label, {present.begin(), present.end()}));
  }
}

}  // namespace

void apply_exclusions(const Node& exclude, const Node& document, std::vector<CellSpec>& cells) {
  std::vector<std::map<std::string, Labels>> rules;
  for (const Node& entry : exclude.children) {
    auto& rule = rules.emplace_back();
    for (const Node& axis : entry.entries("an exclusion", axis_keys())) {
      rule[axis.key] = labels_named(axis);
      if (is_setting(&axis) || !is_overridden(document, axis.key)) require_in_grid(axis, rule[axis.key], cells);
    }
    if (rule.empty()) throw Error(entry.location, "an exclusion must name at least one axis");
  }
  std::erase_if(cells, [&](const CellSpec& cell) {
    const auto matches = [&](const auto& axis) { return axis.second.contains(label_on(axis.first, cell)); };
    return std::ranges::any_of(rules, [&](const auto& rule) { return std::ranges::all_of(rule, matches); });
  });
}

}  // namespace lexgrid
