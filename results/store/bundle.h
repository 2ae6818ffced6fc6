#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "results/store/gated_gold.h"
#include "results/store/run_reader.h"

// A bundle is a run database that holds a paper's runs and the definitions of its tables.
namespace lexgrid {

struct Bundled {
  std::size_t runs = 0;
  /// Those that have only their scores, and those that have no prompts.
  GatedRuns withheld;
};

/// Leaves out hosts, command lines and the folders of inputs. The file appears whole or not at all.
Bundled write_bundle(const RunReader& reader, std::span<const StoredRun> runs, const std::string& definitions,
                     const std::filesystem::path& path, GatedGold gated_gold = GatedGold::withheld);

struct Rescoring {
  std::size_t runs = 0;
  std::size_t scores = 0;
  /// The further runs that have only their scores, which cannot be checked.
  std::size_t unchecked_runs = 0;
};

/// Judges every finished run's predictions against the gold anew. Throws, naming the run, where the data is not that of
/// its digest, or where a stored judgement or mean is not the one that follows. An oracle's words are not stored, so
/// its means are checked against its judgements alone.
Rescoring rescore(const RunReader& reader);

}  // namespace lexgrid
