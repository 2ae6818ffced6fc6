#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/reporter.h"

namespace lexgrid {

struct HubName {
  /// OWNER/NAME, or NAME alone. A dataset is datasets/OWNER/NAME, which `parse` never gives.
  std::string repository;
  std::string revision = "main";

  /// Reads `repository[@revision]`. Empty where the text is not of that form.
  static std::optional<HubName> parse(const std::string& text);
};

/// A client of the Hugging Face hub that shares its cache with the hub's own.
struct Hub {
  std::string endpoint;
  std::filesystem::path cache;
  std::string token;
  bool offline = false;
  std::chrono::seconds timeout{30};
  /// See Server::credentials.
  std::string credentials;

  /// From the variables that the hub's own client reads.
  static Hub from_environment();

  /// The folder of the commit that the cache has for this name. It may lack files.
  std::optional<std::filesystem::path> cached_snapshot(const HubName& name) const;

  /// Whether the snapshot has the file, or the cache knows that its commit has none.
  static bool is_settled(const std::filesystem::path& snapshot, const std::string& file);

  /// Asks the hub which commit the name stands for now, by way of a file that it must have. Returns that snapshot.
  std::filesystem::path resolve(const HubName& name, const std::string& file) const;

  /// Settles one file of a snapshot, downloading it if the commit has it.
  void fetch(const HubName& name, const std::filesystem::path& snapshot, const std::string& file,
             Reporter& reporter) const;

  /// The digest that the hub gave for a snapshot's file. Empty where the cache does not say, as for a copied file.
  static std::string published_digest(const std::filesystem::path& file);

  /// Downloads a snapshot's file again, in the place of a damaged copy.
  void repair(const HubName& name, const std::filesystem::path& snapshot, const std::string& file,
              Reporter& reporter) const;

  /// Makes the snapshot the one that the name stands for from now on.
  void remember(const HubName& name, const std::filesystem::path& snapshot) const;
};

}  // namespace lexgrid
