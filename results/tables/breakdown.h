#pragma once

#include <span>
#include <string>
#include <vector>

#include "results/tables/table_spec.h"

namespace lexgrid {

/// One way to sort a dataset's instances into classes.
struct Facet {
  /// Such as "frequency".
  std::string name;
  /// How the classes are found.
  std::string note;
  std::vector<std::string> classes;
  /// For each instance, a place among the classes.
  std::vector<std::size_t> places;
};

/// A class below the first edge, and one from each edge on. `unit` follows each number.
Facet facet_by_edges(std::string name, std::string note, std::span<const double> values, std::span<const double> edges,
                     std::string_view unit = "");

/// By the share of the votes that the gold's first word has.
Facet agreement_facet(const Dataset& dataset);

/// By the target's length under the first model that any of the systems has. Throws where they have none.
Facet pieces_facet(const RunReader& reader, std::span<const ScoredSystem> systems);

/// The systems' scores on each class that has instances. All have scores, on the facet's data.
Sheet break_down(const RunReader& reader, std::span<const ScoredSystem> systems, const Facet& facet,
                 const TableSpec& spec);

}  // namespace lexgrid
