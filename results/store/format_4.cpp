#include "results/store/format_4.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include <nlohmann/json.hpp>

#include "results/store/settings_rows.h"

namespace lexgrid {
namespace {

using OldJson = nlohmann::json;

/// Adds all the parameters of a component in a configuration, those of its trainers too, as if each had its default.
void add_recorded_parameters(const OldJson& component, const std::string& prefix, std::vector<Setting>& settings) {
  for (const auto& [name, value] : component.at("parameters").items()) {
    if (name == "learned trees") continue;
    SettingValue typed = std::string();
    if (value.is_boolean()) typed = value.get<bool>();
    if (value.is_number_integer()) typed = value.get<std::int64_t>();
    if (value.is_number_float()) typed = value.get<double>();
    if (value.is_string()) typed = value.get<std::string>();
    if (value.contains("training")) {
      settings.push_back({prefix + name, value.at("training").at("name").get<std::string>(), ""});
      add_recorded_parameters(value.at("training"), prefix + name + '.', settings);
      continue;
    }
    if (value.contains("input")) {
      // An input is described as its kind, then its name.
      const std::string input = value.at("input");
      typed = input.substr(input.find(' ') + 1);
    }
    settings.push_back({prefix + name, typed, setting_text(typed)});
  }
}

/// Reads which parameters a label names, in which order and by which text. The configuration supplies their values, and
/// with them where a text ends that holds commas or brackets.
class OldLabel {
 public:
  explicit OldLabel(std::string_view label) : rest_(label) {}

  /// `recorded` is the configuration's list of the components. It lacks a post-filter `none`.
  std::vector<ChainLink> read_chain(const OldJson& recorded) {
    std::vector<ChainLink> chain;
    auto next = recorded.begin();
    do {
      ComponentSettings made{take(rest_.find_first_of("(+"))};
      unread_.clear();
      if (next != recorded.end() && next->at("name") == made.component) add_recorded_parameters(*next++, "", unread_);
      if (skip("(")) read_parameters("", ')', made.parameters);
      made.parameters.insert(made.parameters.end(), unread_.begin(), unread_.end());
      chain.push_back({std::make_shared<const ComponentSettings>(std::move(made))});
    } while (skip("+"));
    return chain;
  }

 private:
  std::string take(std::size_t size) {
    std::string taken(rest_.substr(0, size));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  bool skip(std::string_view text) { return rest_.starts_with(text) && !take(text.size()).empty(); }

  /// Whether the text begins with "name=".
  static bool starts_parameter(std::string_view text) {
    const std::size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_");
    return end != 0 && end != std::string_view::npos && text[end] == '=';
  }

  bool is_value_end(std::size_t place, char closer) const {
    return place >= rest_.size() || rest_[place] == closer ||
           (rest_[place] == ',' && starts_parameter(rest_.substr(place + 1)));
  }

  /// For a resource that the label calls otherwise than the configuration does, as with "{language}" or a stand-in.
  std::size_t size_of_unknown_value(char closer) const {
    std::size_t size = 0;
    for (int depth = 0; size < rest_.size() && (depth > 0 || !is_value_end(size, closer)); ++size) {
      if (rest_[size] == '(' || rest_[size] == '{') ++depth;
      if (rest_[size] == ')' || rest_[size] == '}') --depth;
    }
    return size;
  }

  void read_parameters(const std::string& prefix, char closer, std::vector<Setting>& read) {
    do {
      Setting setting{prefix + take(rest_.find('='))};
      skip("=");
      const auto recorded = std::ranges::find(unread_, setting.name, &Setting::name);
      const std::string known = recorded == unread_.end() ? "" : recorded->text;
      const bool is_known = rest_.starts_with(known) && is_value_end(known.size(), closer);
      if (!is_known && rest_.starts_with('{') && starts_parameter(rest_.substr(1))) {
        skip("{");
        read_parameters(setting.name + '.', '}', read);
        continue;
      }
      setting.text = take(is_known ? known.size() : size_of_unknown_value(closer));
      setting.value = recorded == unread_.end() ? SettingValue(setting.text) : recorded->value;
      setting.is_default = false;
      if (recorded != unread_.end()) unread_.erase(recorded);
      read.push_back(std::move(setting));
    } while (skip(","));
    skip({&closer, 1});
  }

  std::string_view rest_;
  /// The present component's recorded parameters that the label has not named.
  std::vector<Setting> unread_;
};

/// A label that does not print back as it was becomes the name of one component, so that runs stay apart.
std::vector<ChainLink> old_chain(const std::string& label, const OldJson& recorded) {
  std::vector<ChainLink> chain = OldLabel(label).read_chain(recorded);
  if (print_label(chain) == label) return chain;
  ComponentSettings whole{label};
  for (const OldJson& component : recorded) add_recorded_parameters(component, "", whole.parameters);
  return {{std::make_shared<const ComponentSettings>(std::move(whole))}};
}

/// For a masked model or a file of lists.
ChainLink plain_link(const std::string& name) {
  return {std::make_shared<const ComponentSettings>(ComponentSettings{name})};
}

void add_old_member(const OldJson& member, CellSettings& settings) {
  const std::string input = member.at("model").at("input");
  const std::string label = member.at("label");
  const OldJson recorded = OldJson::array({member.at("context")});
  if (input.starts_with("generator ")) return settings.on("model").push_back(old_chain(label, recorded).front());
  // The label is "MODEL, CONTEXT".
  const bool is_lists = input.starts_with("lists ");
  const std::size_t comma = is_lists ? label.rfind(", ") : label.find(", " + recorded[0].at("name").get<std::string>());
  settings.on("model").push_back(plain_link(label.substr(0, comma)));
  if (!is_lists && comma != std::string::npos)
    settings.on("context").push_back(old_chain(label.substr(comma + 2), recorded).front());
}

/// The row has a cell's source, configuration, model, context, filter, ranker and post-filter.
CellSettings old_settings(const Query& row) {
  CellSettings settings{source_kind_named(row.text(0))};
  const OldJson configuration = OldJson::parse(row.text(1));
  const OldJson& members = configuration.at("generators");
  if (settings.source == SourceKind::pool) {
    for (const OldJson& member : members) add_old_member(member, settings);
  } else {
    const OldJson recorded = OldJson::array({members.at(0).at("context")});
    settings.on("model") = settings.source == SourceKind::generator ? old_chain(row.text(2), recorded)
                                                                    : std::vector{plain_link(row.text(2))};
    if (settings.source == SourceKind::masked_model) settings.on("context") = old_chain(row.text(3), recorded);
  }
  settings.on("filter") = old_chain(row.text(4), configuration.at("filters"));
  settings.on("ranker") = old_chain(row.text(5), OldJson::array({configuration.at("ranker")}));
  settings.on("post_filter") = old_chain(row.text(6), configuration.at("post_filters"));
  return settings;
}

/// A generator's parameters were fields of `context`. A reader cannot edit a bundle's tables, so they are edited here.
void rename_bundled_fields(SQLite::Database& connection) {
  if (!Query(connection, "SELECT 1 FROM bundle").next()) return;
  std::string definitions = connection.execAndGet("SELECT definitions FROM bundle").getString();
  Query moved(connection,
              "SELECT s.name FROM cell_components JOIN component_settings s USING (component) "
              "WHERE axis IN ('model', 'context') GROUP BY 1 HAVING total(axis = 'context') = 0");
  constexpr std::string_view old_axis = "context";
  while (moved.next()) {
    const std::string field = "context." + moved.text(0);
    for (auto place = definitions.find(field); place != std::string::npos; place = definitions.find(field, place + 1)) {
      const auto after = static_cast<unsigned char>(definitions[place + field.size()]);
      if (after != '_' && std::isalnum(after) == 0) definitions.replace(place, old_axis.size(), "model");
    }
  }
  Query(connection, "UPDATE bundle SET definitions = ?").run(definitions);
}

}  // namespace

void add_settings_to_old_cells(SQLite::Database& connection) {
  Query row(connection,
            "SELECT source, configuration, model, context, filter, ranker, post_filter, id FROM cells "
            "WHERE source <> '' ORDER BY id");
  while (row.next()) store_settings(connection, row.integer(7), old_settings(row));
  rename_bundled_fields(connection);
}

}  // namespace lexgrid
