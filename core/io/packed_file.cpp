#include "core/io/packed_file.h"

#include <vector>

#include <boost/iostreams/filter/bzip2.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filter/lzma.hpp>
#include <boost/iostreams/filter/zstd.hpp>
#include <boost/iostreams/filtering_streambuf.hpp>

#include "core/io/files.h"
#include "core/io/zip_archive.h"

namespace lexgrid {
namespace {

namespace io = boost::iostreams;

/// A source that first replays the bytes which were read to detect the compression, and then reads the rest of the
/// file.
struct ResumedFile : io::source {
  std::string_view start;
  const File* file;

  std::streamsize read(char* buffer, std::streamsize size) {
    const auto room = static_cast<std::size_t>(size);
    const std::size_t count = start.empty() ? file->read_some({buffer, room}) : start.copy(buffer, room);
    start.remove_prefix(std::min(start.size(), count));
    return count == 0 ? -1 : static_cast<std::streamsize>(count);
  }
};

void push_decompressor(io::filtering_istreambuf& stream, std::string_view start) {
  constexpr std::streamsize buffer = 1 << 16;
  if (start.starts_with("\x1F\x8B")) stream.push(io::gzip_decompressor(io::gzip::default_window_bits, buffer), buffer);
  if (start.starts_with("\xFD"
                        "7zXZ"))
    stream.push(io::lzma_decompressor(buffer), buffer);
  if (start.starts_with("BZh") && start.find("1AY&SY") == 4) stream.push(io::bzip2_decompressor(false, buffer), buffer);
  if (start.starts_with("\x28\xB5\x2F\xFD")) stream.push(io::zstd_decompressor(buffer), buffer);
}

/// Reads any file but a zip archive from start to end, and unpacks it if need be.
class UnpackedStream {
 public:
  explicit UnpackedStream(const std::filesystem::path& path) : path_(path), file_(path, File::Mode::read) {
    start_.resize(file_.read_some(start_));
    push_decompressor(stream_, start_);
    is_packed_ = !stream_.empty();
    stream_.push(ResumedFile{{}, start_, &file_}, std::ssize(buffer_));
  }

  bool is_zip_archive() const { return start_.starts_with(ZipArchive::signature); }
  bool is_packed() const { return is_packed_; }

  /// Returns an empty block at the end. The view is valid until the next call.
  std::string_view next_block() {
    try {
      return {buffer_.data(), static_cast<std::size_t>(stream_.sgetn(buffer_.data(), std::ssize(buffer_)))};
    } catch (const std::ios_base::failure&) {
      throw DamagedArchive("{} is a packed file that is cut off or damaged", path_.string());
    }
  }

 private:
  std::filesystem::path path_;
  File file_;
  std::string start_ = std::string(16, ' ');
  std::vector<char> buffer_ = std::vector<char>(std::size_t{1} << 16U);
  io::filtering_istreambuf stream_;
  bool is_packed_ = false;
};

}  // namespace

bool for_each_block(const std::filesystem::path& path, const std::function<void(std::string_view)>& visit) {
  UnpackedStream stream(path);
  if (stream.is_zip_archive()) {
    const ZipArchive archive(path);
    archive.for_each_block(archive.only_file(), visit);
    return true;
  }
  for (std::string_view block = stream.next_block(); !block.empty(); block = stream.next_block()) visit(block);
  return stream.is_packed();
}

std::string unpacked_start(const std::filesystem::path& path) {
  return std::string(UnpackedStream(path).next_block());
}

std::string read_unpacked(const std::filesystem::path& path, std::size_t max_bytes) {
  if (std::error_code absent; is_regular_file(path, absent)) require_within_limit(path, file_size(path), max_bytes);
  std::string bytes;
  for_each_block(path, [&](std::string_view block) {
    require_within_limit(path, bytes.size() + block.size(), max_bytes);
    bytes += block;
  });
  return bytes;
}

void unpack(const std::filesystem::path& source, const std::filesystem::path& destination) {
  write_atomically(destination, [&](const File& file) {
    if (!for_each_block(source, [&](std::string_view block) { file.write(block); }))
      throw DamagedArchive("{} is not packed", source.string());
  });
}

}  // namespace lexgrid
