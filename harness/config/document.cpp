#include "harness/config/document.h"

#include <algorithm>
#include <map>

#include "core/io/environment.h"
#include "core/suggest.h"
#include "core/text.h"
#include "harness/config/dotted_setting.h"
#include "harness/config/keys.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_files = 100;
constexpr const char* setting_prefix = "--set ";

bool is_among(const std::vector<std::string>& keys, std::string_view key) {
  return std::ranges::find(keys, key) != keys.end();
}

/// Whether the key says how to read its own file, and so is no setting of the experiment.
bool is_about_its_file(std::string_view key) {
  return key == "include" || key == "folder";
}

void check_keys(const Node& file) {
  for (const Node& entry : file.entries("an experiment")) {
    if (!is_among(top_keys().names, entry.key) && is_among(axis_keys().names, entry.key)) {
      throw Error(entry.location, "'{}' belongs under 'grid:'; indent it there", entry.key);
    }
  }
  file.entries("an experiment", top_keys().names);
  const Node* grid = file.find("grid");
  if (grid == nullptr) return;
  for (const Node& entry : grid->entries("grid")) {
    if (!is_among(axis_keys().names, entry.key) && is_among(top_keys().names, entry.key)) {
      throw Error(entry.location, "'{}' belongs at the top level, not under 'grid:'", entry.key);
    }
    if (entry.key == "candidates" && file.find("candidates") != nullptr) {
      throw Error(entry.location, "'candidates' is also set at the top level; keep one");
    }
  }
  grid->entries("grid", axis_keys().names);
}

void lay_over(Node& base, const Node& file) {
  for (const Node& entry : file.children) {
    if (is_among({"grid", "pools", "features", "stand_ins", "published", "style", "tables", "plots", "search", "slurm"},
                 entry.key)) {
      base[entry.key].location = entry.location;
      for (const Node& inner : entry.entries(entry.key)) base[entry.key][inner.key] = inner;
    } else if (entry.key == "candidates") {
      base["grid"][entry.key] = entry;
    } else if (entry.key == "exclude" || entry.key == "chosen_on") {
      Node& all = base[entry.key];
      all.kind = Node::Kind::list;
      if (entry.kind == Node::Kind::scalar || !entry.children.empty()) {
        std::ranges::copy(entry.alternatives(entry.key), std::back_inserter(all.children));
      }
    } else if (!is_about_its_file(entry.key)) {
      base[entry.key] = entry;
    }
  }
}

void set_folder(Node& node, const fs::path& folder) {
  node.folder = folder;
  for (Node& child : node.children) set_folder(child, folder);
}

/// Returns an empty path where lexgrid ships no experiment of this name.
fs::path shipped_experiment(const fs::path& name) {
  fs::path shipped = beside_program("share/lexgrid/experiments") / name;
  if (!shipped.has_extension()) shipped += ".yaml";
  return fs::is_regular_file(shipped) ? fs::canonical(shipped) : fs::path();
}

class Loader {
 public:
  void load_into(Node& document, const fs::path& path) {
    Node file = read_yaml(path);
    if (file.kind == Node::Kind::empty) throw Error("{} is empty: an experiment needs a 'grid'", path.string());
    check_keys(file);
    if (const Node* folder = file.find("folder")) set_folder(file, file.folder / expand_home(folder->scalar("folder")));
    open_.push_back(fs::weakly_canonical(path));
    if (const Node* includes = file.find("include")) {
      for (const Node& included : includes->alternatives("include")) load_into(document, path_of(included));
      document.erase("name");  // A name belongs to its own file.
    }
    open_.pop_back();
    lay_over(document, file);
    order_[file.children.empty() ? "" : file.children.front().location.file] = ++laid_;
  }

  /// An axis of a later file is meant to replace the earlier one, which it cannot where every pair has its own.
  void refuse_hidden_axes(const Node& document) {
    const Node* paired = document.find("paired");
    if (paired == nullptr || document.find("grid") == nullptr) return;
    for (const Node& axis : document.find("grid")->children) {
      const auto has_its_own = [&](const Node& pair) { return pair.find(axis.key) != nullptr; };
      if (order_[axis.location.file] <= order_[paired->location.file] ||
          !std::ranges::all_of(paired->alternatives("paired"), has_its_own))
        continue;
      throw Error(axis.location,
                  "'{}' has no effect here, since each included entry of paired names its own; write "
                  "'paired' anew, or use --set",
                  axis.key);
    }
  }

 private:
  fs::path path_of(const Node& included) {
    if (included.kind == Node::Kind::mapping) {
      throw Error(included.location, "'include' names other YAML files; add combinations of your own with 'paired'");
    }
    fs::path path = (included.folder / expand_home(included.scalar("include"))).lexically_normal();
    // A missing file with an ending is a mistake, even where a shipped one has its name.
    const fs::path shipped = path.has_extension() ? fs::path() : shipped_experiment(included.text);
    if (!fs::is_regular_file(path) && !shipped.empty()) path = shipped;
    if (!fs::exists(path)) throw Error(included.location, "the included file {} is missing", path.string());
    if (std::ranges::find(open_, fs::weakly_canonical(path)) != open_.end()) {
      throw Error(included.location, "{} includes itself", path.string());
    }
    if (++files_ > max_files) throw Error(included.location, "more than {} files are included", max_files);
    return path;
  }

  std::vector<fs::path> open_;
  std::size_t files_ = 0;
  /// When each file was laid over the others.
  std::map<std::string, std::size_t> order_;
  std::size_t laid_ = 0;
};

/// `a.b=c` is the YAML `a: {b: c}`, and an axis needs no `grid.` before it.
void apply_setting(Node& document, const std::string& setting) {
  const Location location{setting_prefix + setting};
  const std::size_t equals = setting.find('=');
  if (equals == std::string::npos) throw Error(location, "expected key=value, as in candidates=10");
  auto keys = split(std::string_view(setting).substr(0, equals), '.');
  // The names of models and resources hold full stops of their own.
  if (keys.front() == "stand_ins" && keys.size() > 2) keys = {keys.front(), {keys[1].begin(), keys.back().end()}};
  if (is_among(axis_keys().names, keys.front())) keys.insert(keys.begin(), "grid");
  if (!is_among(top_keys().names, keys.front()) || is_about_its_file(keys.front())) {
    std::vector<std::string> known = axis_keys().names;
    std::ranges::copy_if(top_keys().names, std::back_inserter(known),
                         [](auto& key) { return !is_about_its_file(key) && key != "candidates"; });
    throw Error(location, "{}", unknown_name("key", keys.front(), known));
  }

  Node file{.location = location};
  Node* place = &file;
  for (const std::string_view key : keys) place = &(*place)[std::string(key)];
  *place = parse_yaml(setting.substr(equals + 1), location, {});
  place->key = keys.back();
  check_keys(file);
  if (is_among({"slurm", "features"}, keys.front()) && keys.size() > 2) {
    return set_within(document, keys, *place);  // Their inner mappings keep their other keys.
  }
  if (keys.front() == "exclude" || keys.front() == "chosen_on") document.erase(keys.front());
  const Node* grid = file.find("grid");
  if (grid == nullptr) return lay_over(document, file);

  const auto inner_keys = std::span(keys).subspan(std::min<std::size_t>(2, keys.size()));
  document["grid"].location = grid->location;
  for (const Node& given : grid->children) {
    const Node axis = with_parameter(document["grid"].find(given.key), inner_keys, *place).value_or(given);
    document["grid"][axis.key] = axis;
    // An axis set here must hold in every cell, so it replaces the pairs' own values too.
    if (document.find("paired") == nullptr) continue;
    Node& paired = document["paired"];
    for (Node& pair : paired.kind == Node::Kind::list ? std::span(paired.children) : std::span(&paired, 1)) {
      if (const Node* own = pair.find(axis.key))
        pair[axis.key] = with_parameter(own, inner_keys, *place).value_or(axis);
    }
  }
}

}  // namespace

fs::path find_experiment(const fs::path& name) {
  if (name.is_absolute() || (fs::exists(name) && !fs::is_directory(name))) return name;
  const fs::path shipped = shipped_experiment(name);
  return shipped.empty() ? name : shipped;
}

Node load_document(const fs::path& path, const std::vector<std::string>& settings) {
  Node document{.location = {path.string()}};
  Loader loader;
  loader.load_into(document, find_experiment(path));
  loader.refuse_hidden_axes(document);
  // Pairs first, so that an axis holds in them whatever the order of the flags.
  std::vector<std::string> ordered = settings;
  std::ranges::stable_partition(ordered, [](const std::string& setting) { return setting.starts_with("paired"); });
  for (const std::string& setting : ordered) apply_setting(document, setting);
  return document;
}

std::string experiment_name(const Node& document, const fs::path& path, bool with_stand_ins) {
  const Node* name = document.find("name");
  return (name != nullptr ? name->scalar("name") : path.stem().string()) + (with_stand_ins ? "-stand-ins" : "");
}

bool is_setting(const Node* node) {
  return node != nullptr && node->location.file.starts_with(setting_prefix);
}

}  // namespace lexgrid
