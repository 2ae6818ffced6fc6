#include "results/store/settings_rows.h"

#include <array>
#include <utility>

#include "core/cache/digest.h"

namespace lexgrid {
namespace {

/// The column `type`, for each alternative of SettingValue.
constexpr std::array setting_types{"boolean", "integer", "real", "text"};

std::int64_t store_component(SQLite::Database& connection, const ComponentSettings& settings) {
  KeyBuilder builder(settings.component);
  for (const auto& [name, value, text, is_default] : settings.parameters)
    builder.add(name).add(value.index()).add(setting_text(value)).add(text).add(is_default ? "default" : "given");
  const std::string key = builder.finish();
  if (const auto id = Query(connection, "SELECT id FROM main.components WHERE key = ?").with(key).first_number())
    return *id;
  Query(connection, "INSERT INTO main.components VALUES (NULL, ?, ?)").run(key, settings.component);
  const std::int64_t id = connection.getLastInsertRowid();

  Query insert(connection, "INSERT INTO main.component_settings VALUES (?, ?, ?, ?, ?, ?, ?)");
  std::size_t place = 0;
  for (const Setting& setting : settings.parameters) {
    const char* type = setting_types.at(setting.value.index());
    const auto text = setting.text == setting_text(setting.value) ? std::nullopt : std::optional(setting.text);
    std::visit([&](const auto& value) { insert.run(id, ++place, setting.name, type, value, text, setting.is_default); },
               setting.value);
  }
  return id;
}

SettingValue typed_value(const Query& row, int column, const std::string& type) {
  if (type == "boolean") return row.integer(column) != 0;
  if (type == "integer") return row.integer(column);
  if (type == "real") return row.real(column);
  return row.text(column);
}

}  // namespace

void store_settings(SQLite::Database& connection, std::int64_t cell, const CellSettings& settings) {
  Query(connection, "UPDATE main.cells SET source = ?1 WHERE id = ?2 AND source <> ?1")
      .run(name_of(settings.source), cell);
  Query(connection, "DELETE FROM main.cell_components WHERE cell = ?").run(cell);
  Query insert(connection, "INSERT INTO main.cell_components VALUES (?, ?, ?, ?, ?)");
  for (const std::string_view axis : component_axes) {
    std::size_t place = 0;
    for (const ChainLink& link : settings.on(axis))
      insert.run(cell, std::string(axis), ++place, store_component(connection, *link.settings), link.name);
  }
}

SettingsReader::SettingsReader(SQLite::Database& connection)
    : links_(connection,
             "SELECT source, axis, k.id, k.component, l.name FROM cells c JOIN cell_components l ON l.cell = c.id "
             "JOIN components k ON k.id = l.component WHERE c.id = ? ORDER BY axis, l.place"),
      parameters_(connection,
                  "SELECT name, type, value, text IS NULL, text, is_default FROM component_settings "
                  "WHERE component = ? ORDER BY place") {}

CellSettings SettingsReader::read(std::int64_t cell) {
  CellSettings settings;
  for (links_.with(cell); links_.next();) {
    settings.source = source_kind_named(links_.text(0));
    settings.on(links_.text(1)).push_back({component(links_.integer(2), links_.text(3)), links_.text(4)});
  }
  return settings;
}

std::shared_ptr<const ComponentSettings> SettingsReader::component(std::int64_t id, std::string name) {
  auto& known = components_[id];
  if (known) return known;
  ComponentSettings read{std::move(name)};
  for (parameters_.with(id); parameters_.next();) {
    const SettingValue value = typed_value(parameters_, 2, parameters_.text(1));
    read.parameters.push_back({parameters_.text(0), value,
                               parameters_.count(3) != 0 ? setting_text(value) : parameters_.text(4),
                               parameters_.count(5) != 0});
  }
  known = std::make_shared<const ComponentSettings>(std::move(read));
  return known;
}

}  // namespace lexgrid
