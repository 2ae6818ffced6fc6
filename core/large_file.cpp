#include "core/large_file.h"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include <zlib.h>

#include "core/files.h"

namespace lexgrid {
namespace {

constexpr std::size_t max_line_bytes = std::size_t{256} << 20U;

/// zlib passes a file that is not packed through as it is. Returns whether it was packed.
bool for_each_block(const std::filesystem::path& path, const std::function<void(std::string_view)>& visit) {
  const File readable(path, File::Mode::read);
  const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(gzopen(path.c_str(), "rbe"), gzclose);
  std::vector<char> buffer(std::size_t{1} << 20U);
  int count = 0;
  while ((count = gzread(file.get(), buffer.data(), static_cast<unsigned>(buffer.size()))) > 0) {
    visit({buffer.data(), static_cast<std::size_t>(count)});
  }
  int status = Z_OK;
  const char* cause = gzerror(file.get(), &status);
  if (status == Z_ERRNO) throw Error("cannot read {}", cause);
  if (count < 0 || status != Z_OK) throw DamagedArchive("{} is not a whole gzip file", path.string());
  return gzdirect(file.get()) == 0;
}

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

void unpack_gzip(const std::filesystem::path& source, const std::filesystem::path& destination) {
  write_atomically(destination, [&](const File& file) {
    if (!for_each_block(source, [&](std::string_view block) { file.write(block); }))
      throw DamagedArchive("{} is no gzip file", source.string());
  });
}

}  // namespace lexgrid
