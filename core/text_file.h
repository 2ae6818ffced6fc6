#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace lexgrid {

inline constexpr std::size_t max_text_bytes = std::size_t{512} << 20U;

/// The file as UTF-8 with "\n" line ends and no byte-order mark. A mark overrides `encoding`.
/// Throws, naming the line, where the bytes are not text in that encoding.
std::string read_text(const std::filesystem::path& path, const std::string& encoding = "utf-8",
                      std::size_t max_bytes = max_text_bytes);

}  // namespace lexgrid
