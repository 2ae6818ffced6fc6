#pragma once

#include <filesystem>
#include <functional>
#include <string>

// What is slow to learn of a file is kept in the cache, so that a plan does not read gigabytes again.
namespace lexgrid {

inline constexpr const char* digests_folder = "digests";
inline constexpr const char* checks_folder = "checks-1";

/// The SHA-256 of a file. It is remembered for as long as the file's inode, size and times stay the same.
std::string remembered_sha256(const std::filesystem::path& path);

/// Runs a check, which throws to fail, unless it has passed before under this key.
void remembered_check(const std::string& key, const std::function<void()>& check);

/// Likewise for a test that answers. Only a true answer is remembered.
bool remembered_truth(const std::string& key, const std::function<bool()>& test);

}  // namespace lexgrid
