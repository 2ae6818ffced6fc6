#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"

namespace lexgrid {

/// A YAML value that knows where it was written, so that files can be merged and still be blamed.
struct Node {
  enum class Kind { empty, scalar, list, mapping };

  Kind kind = Kind::empty;
  std::string text;
  /// A list's items, or a mapping's values in the order written.
  std::vector<Node> children;
  /// Set on a mapping's values.
  std::string key;
  /// For a mapping's value, that of its key.
  Location location;
  /// Where a relative path in this value starts from.
  std::filesystem::path folder;
  /// For a number that a search has drawn: what it is where a whole one is wanted.
  std::string whole_text;
  /// A scalar in quotes is text, whatever it spells.
  bool is_quoted = false;

  /// Null where the mapping lacks the key.
  const Node* find(std::string_view name) const;
  /// The value of a key, added empty if need be. An empty node becomes a mapping.
  Node& operator[](const std::string& name);
  void erase(std::string_view name);

  // These throw, with the location, where the value has another shape. `what` names it in the message.

  const std::string& scalar(std::string_view what) const;
  /// A mapping's values. With `allowed`, any other key is an error.
  std::span<const Node> entries(std::string_view what) const;
  std::span<const Node> entries(std::string_view what, const std::vector<std::string>& allowed) const;
  /// The items of a list, or else the value itself.
  std::span<const Node> alternatives(std::string_view what) const;
};

/// Refuses repeated keys. With `origin.line` 0, locations carry no lines.
Node parse_yaml(const std::string& text, const Location& origin, const std::filesystem::path& folder);

Node read_yaml(const std::filesystem::path& path);

}  // namespace lexgrid
