#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "results/store/settings.h"
#include "results/store/sql.h"

// The tables `components`, `component_settings` and `cell_components`.
namespace lexgrid {

/// Replaces the cell's settings. A component's parameters are stored once, however many cells have them.
void store_settings(SQLite::Database& connection, std::int64_t cell, const CellSettings& settings);

/// Reads cells' settings within one transaction. Cells that share a component in the database share it in memory.
class SettingsReader {
 public:
  explicit SettingsReader(SQLite::Database& connection);

  CellSettings read(std::int64_t cell);

 private:
  std::shared_ptr<const ComponentSettings> component(std::int64_t id, std::string name);

  Query links_;
  Query parameters_;
  std::map<std::int64_t, std::shared_ptr<const ComponentSettings>> components_;
};

}  // namespace lexgrid
