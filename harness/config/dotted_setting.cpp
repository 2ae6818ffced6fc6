#include "harness/config/dotted_setting.h"

#include <algorithm>

#include "harness/config/document.h"

namespace lexgrid {
namespace {

/// Sets the value in a component, or in those of a chain. Returns whether any has the first key.
bool set_in_component(Node& node, std::span<const std::string_view> keys, const Node& value) {
  if (node.kind == Node::Kind::list) {
    return std::ranges::count_if(node.children, [&](Node& link) { return set_in_component(link, keys, value); }) > 0;
  }
  if (node.kind != Node::Kind::mapping || node.find(keys.front()) == nullptr) return false;
  set_within(node, keys, value);
  return true;
}

/// A dataset and a file of lists have no name above their keys.
std::vector<Node> with_key_of_file(const Node& axis, std::string_view key, const Node& value) {
  const bool is_new_file = key == "path" || key == "lists";
  std::vector<Node> values;
  bool any = false;
  for (Node one : axis.alternatives(axis.key)) {
    const bool is_file = one.kind == Node::Kind::mapping && (axis.key == "dataset" || one.find("lists") != nullptr);
    // Under the old name, the new file's runs would supersede the old one's.
    if (is_file && is_new_file && !is_setting(one.find("name"))) one.erase("name");
    if (is_file) set_within(one, {&key, 1}, value);
    if (is_file || !is_new_file) values.push_back(std::move(one));
    any |= is_file;
  }
  return any ? values : std::vector<Node>();
}

}  // namespace

void set_within(Node& mapping, std::span<const std::string_view> keys, const Node& value) {
  Node* place = &mapping;
  for (const std::string_view key : keys) {
    if (place->kind != Node::Kind::mapping) *place = {.key = place->key, .location = value.location};
    place = &(*place)[std::string(key)];
  }
  *place = value;
}

std::optional<Node> with_parameter(const Node* axis, std::span<const std::string_view> keys, const Node& value) {
  if (axis == nullptr || keys.empty() || axis->kind == Node::Kind::empty) return std::nullopt;
  Node made{.kind = Node::Kind::list, .key = axis->key, .location = value.location};
  const std::string_view key = keys.front();
  if (keys.size() > 1) {
    for (Node one : axis->alternatives(axis->key)) {
      if (set_in_component(one, keys, value)) made.children.push_back(std::move(one));
    }
  } else if (axis->key == "dataset" || key == "lists" || key == "name" || key == "encoding" || key == "missing" ||
             key == "columns") {
    made.children = with_key_of_file(*axis, key, value);
  }
  return made.children.empty() ? std::nullopt : std::optional(std::move(made));
}

}  // namespace lexgrid
