#pragma once

#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

// The keys of an experiment file. These declarations serve the parsers, the schema and the reference page.
namespace lexgrid {

/// The keys that one kind of mapping may have.
struct DeclaredKeys {
  /// Takes each key's name with the sentences that describe it.
  DeclaredKeys(std::initializer_list<std::pair<const char*, const char*>> keys);

  std::vector<std::string> names;
  std::vector<std::string> help;
};

const DeclaredKeys& top_keys();
/// The keys of `grid`, of a `paired` entry and of an exclusion.
const DeclaredKeys& axis_keys();
const DeclaredKeys& column_keys();
/// The keys of `slurm` that its `cpu` may have too.
const DeclaredKeys& job_keys();
/// The other keys of `slurm`.
const DeclaredKeys& slurm_keys();
const DeclaredKeys& published_keys();
const DeclaredKeys& published_row_keys();

/// The settings of tables and plots that `style` may have.
const std::vector<std::string>& style_keys();

}  // namespace lexgrid
