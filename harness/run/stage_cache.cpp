#include "harness/run/stage_cache.h"

#include <limits>

#include <nlohmann/json.hpp>

#include "core/cache/digest.h"
#include "core/io/files.h"

// A file is the SHA-256 of what follows, then MessagePack. Each proposal is packed by itself, since a tree of all
// would take more memory than a batch does. A new layout takes a new folder name.
namespace lexgrid {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Candidate, word, whole_word, scores)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Proposal, prompt, token_ids, shortened, candidates, target_pieces,
                                                scored)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Generation, key, device, backend, threads, seconds)

std::optional<std::string> StageCache::payload_of(const std::string& key) const {
  if (std::error_code unreadable; !std::filesystem::exists(path_of(key), unreadable)) return std::nullopt;
  const std::string bytes = read_file(path_of(key), std::numeric_limits<std::size_t>::max());
  constexpr std::size_t digest_length = 64;
  std::string payload = bytes.substr(std::min(digest_length, bytes.size()));
  return bytes.starts_with(sha256(payload)) ? std::optional(std::move(payload)) : std::nullopt;
}

std::optional<Generation> StageCache::load(const std::string& key) const {
  const auto payload = payload_of(key);
  if (!payload) return std::nullopt;
  const auto parts = nlohmann::json::from_msgpack(*payload);
  Generation generation = parts;
  for (const auto& packed : parts.at("proposals"))
    generation.proposals.push_back(nlohmann::json::from_msgpack(packed.get_binary()));
  return generation;
}

void StageCache::store(const Generation& generation) const {
  nlohmann::json parts = generation;
  auto& proposals = parts["proposals"] = nlohmann::json::array();
  for (const Proposal& proposal : generation.proposals)
    proposals.push_back(nlohmann::json::binary(nlohmann::json::to_msgpack(proposal)));
  std::string payload;
  nlohmann::json::to_msgpack(parts, payload);
  write_atomically(path_of(generation.key), sha256(payload) + payload);
}

std::filesystem::path StageCache::path_of(const std::string& key) const {
  return folder_ / folder_name / key.substr(0, 2) / key;
}

}  // namespace lexgrid
