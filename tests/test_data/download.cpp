// Downloads the tests' public data into the cache: the files that the catalogue pins, and the files of the list that
// the one argument names. `make test-data` runs it.
#include <exception>
#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/io/text_file.h"
#include "core/text.h"
#include "datasets/catalogue.h"

namespace lexgrid {
namespace {

std::vector<CatalogueEntry> wanted_files(const std::string& list) {
  const std::set<std::string> unused{"libreoffice-ca", "libreoffice-de", "libreoffice-fr",
                                     "omw-de",         "omw-fil",        "omw-ja"};
  std::vector<CatalogueEntry> entries;
  for (const CatalogueEntry& entry : catalogue()) {
    if (entry.upstream.empty() || entry.sha256.empty() || unused.contains(entry.name)) continue;
    entries.push_back(entry);
    entries.insert(entries.end(), entry.companions.begin(), entry.companions.end());
  }
  for (const std::string& line : split_list(read_text(list), '\n')) {
    if (line.starts_with('#')) continue;
    const std::vector<std::string> cells = split_list(line, '\t');
    entries.push_back({.name = cells.at(0),
                       .local_path = cells.at(0),
                       .upstream = cells.at(1),
                       .size = std::stoull(cells.at(2)),
                       .sha256 = cells.at(3)});
  }
  return entries;
}

/// Returns whether all have arrived. One failure does not keep the others from being tried.
bool download_all(const std::vector<CatalogueEntry>& entries) {
  Reporter quiet;
  bool is_complete = true;
  for (const CatalogueEntry& entry : entries) {
    try {
      fetch(entry, quiet);
      fmt::print("{}\n", entry.local_path);
    } catch (const std::exception& error) {
      fmt::print(stderr, "{}\n", error.what());
      is_complete = false;
    }
  }
  return is_complete;
}

}  // namespace
}  // namespace lexgrid

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
  return count == 2 && lexgrid::download_all(lexgrid::wanted_files(words[1])) ? 0 : 1;
}
