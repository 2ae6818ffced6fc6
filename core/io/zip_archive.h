#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

struct zip;

namespace lexgrid {

/// An open zip file. Every failure throws an Error that names it.
class ZipArchive {
 public:
  static constexpr std::string_view signature = "PK\3\4";

  explicit ZipArchive(const std::filesystem::path& path);

  bool has(const std::string& member) const;
  /// Throws unless the archive holds exactly one file, apart from those that macOS adds.
  std::string only_file() const;
  void for_each_block(const std::string& member, const std::function<void(std::string_view)>& visit) const;
  /// Refuses a member longer than `max_bytes`.
  std::string read(const std::string& member, std::size_t max_bytes) const;

 private:
  std::filesystem::path path_;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
};

}  // namespace lexgrid
