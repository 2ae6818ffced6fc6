#pragma once

#include <span>
#include <string>
#include <vector>

#include "results/tables/table_spec.h"

namespace lexgrid {

/// Which system stands where in a table.
struct Layout {
  /// A value for each of some fields, under its display name.
  using Key = std::vector<std::string>;

  struct Row {
    Key group;
    Key labels;
    /// One for each column, or null.
    std::vector<ScoredSystem*> cells;
    /// Its group and then its labels, without display names. These tell rows apart where their display names do not.
    Key values;
  };

  /// A group that the user has given to a named system comes after these.
  Fields group_fields;
  Fields row_fields;
  /// Parameters that labels leave out, since they are shown by themselves or averaged over.
  Fields apart;
  /// Of rows, columns and groups.
  Fields shown;
  /// One empty key where the table has no fields for columns.
  std::vector<Key> columns;
  std::vector<Key> column_values;
  std::vector<Row> rows;
};

/// Whether the table shows the field.
bool lays_out(const TableSpec& spec, const std::string& label);
bool groups_by_experiment(const TableSpec& spec);

/// The systems are scored on `metrics`, of which the first is the deciding one. Throws where several fall in one cell,
/// unless the spec keeps the best: the others are then in no row.
Layout lay_out(std::span<ScoredSystem> systems, const TableSpec& spec, std::span<const Metric> metrics);

/// Moves the rows of each group together.
void gather_groups(Layout& layout);

/// The systems that stand in a cell, row by row.
std::vector<const ScoredSystem*> placed_systems(const Layout& layout);

/// A sentence on what the runs in its cells differ in without that being shown, or nothing.
std::string describe_hidden(const Layout& layout);

}  // namespace lexgrid
