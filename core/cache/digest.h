#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

// Digests are lowercase hexadecimal.
namespace lexgrid {

std::string sha256(std::string_view bytes);
std::string sha256_of_file(const std::filesystem::path& path);
/// Returns the hash that `git hash-object` prints, which the hub uses for small files.
std::string git_blob_hash_of_file(const std::filesystem::path& path);

std::string to_base64(std::string_view bytes);
/// Decodes text that `to_base64` wrote.
std::string from_base64(std::string_view text);

/// Builds a key from a sequence of fields. Each is prefixed with its length, so different sequences give different
/// keys.
class KeyBuilder {
 public:
  explicit KeyBuilder(std::string_view kind) { add(kind); }

  KeyBuilder& add(std::string_view field);
  KeyBuilder& add(std::size_t number) { return add(std::to_string(number)); }
  /// Returns the bytes that `finish` digests.
  const std::string& fields() const { return fields_; }
  std::string finish() const { return sha256(fields_); }
  /// Returns the first 64 bits of the digest, for use as a seed or a random draw.
  std::uint64_t number() const { return std::stoull(finish().substr(0, 16), nullptr, 16); }

 private:
  std::string fields_;
};

}  // namespace lexgrid
