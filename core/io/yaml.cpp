#include "core/io/yaml.h"

#include <algorithm>
#include <map>
#include <tuple>

#include <yaml-cpp/yaml.h>

#include "core/io/address.h"
#include "core/io/text_file.h"
#include "core/suggest.h"

namespace lexgrid {
namespace {

constexpr std::size_t max_yaml_bytes = std::size_t{4} << 20U;
constexpr std::size_t max_depth = 32;
/// Values are counted after aliases are expanded.
constexpr std::size_t max_values = 200'000;
constexpr std::size_t max_scalar_bytes = 4096;

class Converter {
 public:
  Converter(Location origin, std::filesystem::path folder) : origin_(std::move(origin)), folder_(std::move(folder)) {}

  Location locate(const YAML::Mark& mark) const {
    return {origin_.file, origin_.line == 0 || mark.is_null() ? 0 : origin_.line + static_cast<std::size_t>(mark.line)};
  }

  Node convert(const YAML::Node& yaml, std::size_t depth) {
    Node node{.location = locate(yaml.Mark()), .folder = folder_};
    if (depth > max_depth) throw Error(node.location, "values nest deeper than the limit of {}", max_depth);
    if (++values_ > max_values) throw Error(node.location, "the file expands to more than {} values", max_values);
    if (yaml.IsScalar()) {
      node.kind = Node::Kind::scalar;
      node.text = text_of(yaml);
      node.is_quoted = yaml.Tag() == "!";
    } else if (yaml.IsSequence()) {
      node.kind = Node::Kind::list;
      for (const YAML::Node& item : yaml) node.children.push_back(convert(item, depth + 1));
    } else if (yaml.IsMap()) {
      node.kind = Node::Kind::mapping;
      node.children = convert_entries(yaml, depth + 1);
    }
    return node;
  }

 private:
  const std::string& text_of(const YAML::Node& scalar) const {
    if (scalar.Scalar().size() > max_scalar_bytes) {
      throw Error(locate(scalar.Mark()), "a value is longer than the limit of {} bytes", max_scalar_bytes);
    }
    if (has_password(scalar.Scalar())) throw Error(locate(scalar.Mark()), "{}", password_refusal);
    return scalar.Scalar();
  }

  std::vector<Node> convert_entries(const YAML::Node& mapping, std::size_t depth) {
    std::vector<Node> entries;
    std::map<std::string, std::size_t> lines;
    for (const auto& entry : mapping) {
      const Location location = locate(entry.first.Mark());
      if (!entry.first.IsScalar()) throw Error(location, "a key must be a plain word");
      const std::string& key = text_of(entry.first);
      if (const auto [earlier, is_new] = lines.emplace(key, location.line); !is_new) {
        throw Error(location,
                    "the key '{}' is repeated from line {}; write it once, with a list such as [a, b] for "
                    "several values",
                    key, earlier->second);
      }
      Node& value = entries.emplace_back(convert(entry.second, depth));
      value.key = key;
      value.location = location;
    }
    apply_merge_key(entries);
    return entries;
  }

  /// Applies `<<`, which adds the entries of other mappings. A key that is already present keeps its value.
  static void apply_merge_key(std::vector<Node>& entries) {
    auto place = std::ranges::find(entries, "<<", &Node::key);
    if (place == entries.end()) return;
    const Node merged = std::move(*place);
    place = entries.erase(place);
    for (const Node& mapping : merged.alternatives("'<<'")) {
      for (const Node& entry : mapping.entries("what '<<' merges")) {
        if (std::ranges::count(entries, entry.key, &Node::key) == 0) place = entries.insert(place, entry) + 1;
      }
    }
  }

  Location origin_;
  std::filesystem::path folder_;
  std::size_t values_ = 0;
};

}  // namespace

const Node* Node::find(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &Node::key);
  return found == children.end() ? nullptr : &*found;
}

Node& Node::operator[](const std::string& name) {
  entries(key.empty() ? "this" : key);
  kind = Kind::mapping;
  const auto found = std::ranges::find(children, name, &Node::key);
  return found != children.end() ? *found
                                 : children.emplace_back(Node{.key = name, .location = location, .folder = folder});
}

bool Node::operator==(const Node& other) const {
  const auto own_fields = [](const Node& node) {
    return std::tie(node.kind, node.text, node.key, node.whole_text, node.is_quoted, node.location.line,
                    node.location.file, node.folder.native());
  };
  return children == other.children && own_fields(*this) == own_fields(other);
}

void Node::erase(std::string_view name) {
  std::erase_if(children, [&](const Node& child) { return child.key == name; });
}

const std::string& Node::scalar(std::string_view what) const {
  if (kind == Kind::list || kind == Kind::mapping) {
    throw Error(location, "{} must be a single value, not a {}", what, kind == Kind::list ? "list" : "mapping");
  }
  if (text.empty()) throw Error(location, "{} has no value", what);
  return text;
}

std::span<const Node> Node::entries(std::string_view what) const {
  if (kind != Kind::mapping && kind != Kind::empty) throw Error(location, "{} must be a mapping of 'key: value'", what);
  return children;
}

std::span<const Node> Node::entries(std::string_view what, const std::vector<std::string>& allowed) const {
  for (const Node& entry : entries(what)) {
    if (std::ranges::find(allowed, entry.key) == allowed.end()) {
      throw Error(entry.location, "in {}, {}", what, unknown_name("key", entry.key, allowed));
    }
  }
  return children;
}

std::span<const Node> Node::alternatives(std::string_view what) const {
  if (kind == Kind::empty || (kind == Kind::list && children.empty())) throw Error(location, "{} has no value", what);
  return kind == Kind::list ? std::span<const Node>(children) : std::span(this, 1);
}

Node parse_yaml(const std::string& text, const Location& origin, const std::filesystem::path& folder) {
  Converter converter(origin, folder);
  try {
    std::vector<YAML::Node> documents = YAML::LoadAll(text);
    const auto second = std::find_if(documents.begin() + (documents.empty() ? 0 : 1), documents.end(),
                                     [](const YAML::Node& document) { return !document.IsNull(); });
    if (second != documents.end())
      throw Error(converter.locate(second->Mark()), "a second YAML document begins; a file holds one");
    return converter.convert(documents.empty() ? YAML::Node() : documents.front(), 0);
  } catch (const YAML::Exception& error) {
    const bool has_tabs = text.find("\n\t") != std::string::npos;
    throw Error(converter.locate(error.mark), "this is not valid YAML: {}{}", error.msg,
                has_tabs ? "; indent with spaces, not tabs" : "");
  }
}

Node read_yaml(const std::filesystem::path& path) {
  return parse_yaml(read_text(path, {}, max_yaml_bytes), {path.string(), 1}, path.parent_path());
}

}  // namespace lexgrid
