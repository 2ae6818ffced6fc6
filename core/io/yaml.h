#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"

namespace lexgrid {

/// A YAML value that knows where it was written, so that an error can name its file and line after files are merged.
struct Node {
  enum class Kind { empty, scalar, list, mapping };

  Kind kind = Kind::empty;
  std::string text;
  /// A list's items, or a mapping's values in the order written.
  std::vector<Node> children;
  /// The key of this value, if its parent is a mapping.
  std::string key;
  /// Where the value was written. A mapping's value has the location of its key.
  Location location;
  /// The folder against which a relative path in this value is resolved.
  std::filesystem::path folder;
  /// If a search drew this number, the text to use for a parameter that takes only integers.
  std::string whole_text;
  /// A scalar in quotes is text, whatever it spells.
  bool is_quoted = false;

  /// Returns null if the mapping lacks the key.
  const Node* find(std::string_view name) const;
  /// Returns the value of a key, and adds an empty one if the key is missing. An empty node becomes a mapping.
  Node& operator[](const std::string& name);
  void erase(std::string_view name);

  // These throw, with the location, where the value has another shape. `what` names it in the message.

  const std::string& scalar(std::string_view what) const;
  /// Returns a mapping's values. With `allowed`, any other key is an error.
  std::span<const Node> entries(std::string_view what) const;
  std::span<const Node> entries(std::string_view what, const std::vector<std::string>& allowed) const;
  /// Returns the items of a list. Any other value is returned as the only item.
  std::span<const Node> alternatives(std::string_view what) const;

  /// Equal nodes also stand in the same place.
  bool operator==(const Node& other) const;
};

/// Refuses repeated keys. With `origin.line` 0, locations carry no lines.
Node parse_yaml(const std::string& text, const Location& origin, const std::filesystem::path& folder);

Node read_yaml(const std::filesystem::path& path);

}  // namespace lexgrid
