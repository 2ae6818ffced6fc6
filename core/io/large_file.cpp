#include "core/io/large_file.h"

#include <algorithm>
#include <utility>

#include "core/io/packed_file.h"

namespace lexgrid {
namespace {

constexpr std::size_t max_line_bytes = std::size_t{256} << 20U;

}  // namespace

void for_each_line(const std::filesystem::path& path,
                   const std::function<void(std::string_view, const Location&)>& visit) {
  Location location{path.string(), 1};
  std::string line;
  bool after_return = false;
  const auto end_line = [&] {
    constexpr std::string_view mark = "\uFEFF";
    visit(std::string_view(line).substr(line.starts_with(mark) ? mark.size() : 0), location);
    line.clear();
    ++location.line;
  };
  for_each_block(path, [&](std::string_view block) {
    while (!block.empty()) {
      if (std::exchange(after_return, false) && block.front() == '\n') block.remove_prefix(1);
      const auto* const end = std::ranges::find_if(block, [](char byte) { return byte == '\n' || byte == '\r'; });
      line.append(block.begin(), end);
      if (line.size() > max_line_bytes) throw Error(location, "the line is longer than the limit of 256 MiB");
      if (end == block.end()) break;
      after_return = *end == '\r';
      block = {end + 1, block.end()};
      end_line();
    }
  });
  if (!line.empty()) end_line();
}

}  // namespace lexgrid
