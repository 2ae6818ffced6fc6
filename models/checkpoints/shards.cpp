#include "models/checkpoints/shards.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <ranges>
#include <set>

#include "core/text.h"
#include "models/json_file.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;

/// A shard's name becomes a path and part of an address, and the index may come from anyone.
bool is_plain_file_name(std::string_view name) {
  return !name.empty() && !name.starts_with('.') && std::ranges::all_of(name, [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == '.';
  });
}

/// The shard of each tensor.
std::map<std::string, std::string> read_weight_map(const fs::path& index) {
  auto shards =
      blaming(index, [&] { return read_json(index).at("weight_map").get<std::map<std::string, std::string>>(); });
  if (shards.empty()) throw Error("{} is damaged: it lists no tensors", index.string());
  for (const std::string& name : shards | std::views::values) {
    if (is_plain_file_name(name)) continue;
    throw Error("{} lists the shard '{}', but a shard must be a file beside it, named with letters, digits and -_.",
                index.string(), abbreviate(on_one_line(name)));
  }
  return shards;
}

class ShardedCheckpoint : public Checkpoint {
 public:
  ShardedCheckpoint(const fs::path& index, OpenShard open_shard) : shard_of_tensor_(read_weight_map(index)) {
    for (const std::string& name : shard_of_tensor_ | std::views::values) {
      if (!shards_.contains(name)) shards_[name] = open_shard(index.parent_path() / name);
    }
  }

  std::optional<StoredTensor> find(const std::string& name) const override {
    const auto shard = shard_of_tensor_.find(name);
    return shard == shard_of_tensor_.end() ? std::nullopt : shards_.at(shard->second)->find(name);
  }

  void read(const std::string& name, std::span<char> buffer) const override {
    shards_.at(shard_of_tensor_.at(name))->read(name, buffer);
  }

 private:
  std::map<std::string, std::string> shard_of_tensor_;
  std::map<std::string, std::unique_ptr<Checkpoint>> shards_;
};

}  // namespace

std::vector<std::string> shard_names(const fs::path& index) {
  std::set<std::string> names;
  for (const auto& [tensor, shard] : read_weight_map(index)) names.insert(shard);
  return {names.begin(), names.end()};
}

std::unique_ptr<Checkpoint> open_shards(const fs::path& index, OpenShard open_shard) {
  return std::make_unique<ShardedCheckpoint>(index, open_shard);
}

}  // namespace lexgrid
