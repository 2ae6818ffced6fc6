#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace lexgrid {

inline constexpr std::size_t max_text_bytes = std::size_t{512} << 20U;

struct Encoding {
  std::string name = "utf-8";
  /// The setting that an error message suggests for naming another encoding. It is empty for a file that is always
  /// UTF-8.
  std::string setting;
};

/// Returns the encoding of a component's resource. It is UTF-8, since the plan converts a file in any other encoding.
inline Encoding resource_encoding() {
  return {.setting = "{path: FILE, encoding: windows-1252}"};
}

/// Returns the file as UTF-8 with "\n" line ends and no byte-order mark, unpacked if it is packed. A mark overrides
/// `encoding`. Throws, naming the line, where the bytes are not text in that encoding.
std::string read_text(const std::filesystem::path& path, const Encoding& encoding = {},
                      std::size_t max_bytes = max_text_bytes);

}  // namespace lexgrid
