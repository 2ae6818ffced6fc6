#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/reporter.h"
#include "datasets/dataset.h"

namespace lexgrid {

/// Where downloads go, in the cache.
inline constexpr const char* data_folder = "data";

/// A public file, pinned by commit and contents. Only fastText's vectors and gated gold have no published digest.
struct CatalogueEntry {
  struct Predictions {
    std::string dataset;
    std::string system;
  };

  std::string name;
  /// Where it lies under LEXGRID_DATA, and under `data/` in the cache.
  std::string local_path;
  /// OWNER/REPOSITORY/COMMIT/PATH on GitHub, or for vectors the packed file's name on fastText's server, or the path
  /// within `gated_repository`. It is empty for spaCy's vectors, which `make vectors` installs.
  std::string upstream;
  std::uint64_t size = 0;
  /// Empty for vectors and gated gold, as the size is 0.
  std::string sha256;
  /// Set for datasets, and empty for other resources.
  std::optional<DatasetFormat> format;
  /// Files that must lie beside it.
  std::vector<CatalogueEntry> companions;
  /// For gold that its makers give to registered users alone, their dataset on the Hugging Face hub.
  std::string gated_repository;
  /// Set for a system's answers on a dataset of the catalogue. They are never gold.
  std::optional<Predictions> predictions;
};

const std::vector<CatalogueEntry>& catalogue();

/// Also knows `cc.LANG.300` for the languages that are not listed.
std::optional<CatalogueEntry> find_in_catalogue(std::string_view name);

/// For a name such as "thesaurus-de", the catalogue's resources of that kind and language, such as "omw-de".
std::vector<std::string> alternatives_to(std::string_view name);

/// The file in LEXGRID_DATA or in the cache, if either has it. Throws where it is not the pinned file.
std::optional<std::filesystem::path> find_locally(const CatalogueEntry& entry);

/// The local file, downloaded first if need be: from its makers, or from the mirror that LEXGRID_DATA_URL or
/// LEXGRID_VECTORS_URL names. It does not download gated gold, which `locate_entry` does.
std::filesystem::path fetch(const CatalogueEntry& entry, Reporter& reporter);

/// The dataset built into the program: 30 English sentences, model-written and model-labelled.
inline constexpr std::string_view sample_name = "sample";
std::string_view sample_text();

/// The sample and the catalogue's datasets.
std::vector<std::string> dataset_names();

}  // namespace lexgrid
