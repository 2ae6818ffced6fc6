#include "core/io/zip_archive.h"

#include <vector>

#include <zip.h>

#include "core/io/files.h"
#include "core/io/packed_file.h"

namespace lexgrid {

ZipArchive::ZipArchive(const std::filesystem::path& path)
    : path_(path), archive_(zip_open(path.c_str(), ZIP_RDONLY, nullptr), zip_discard) {
  if (!archive_) throw DamagedArchive("{} is a workbook or zip archive that is cut off or damaged", path.string());
}

bool ZipArchive::has(const std::string& member) const {
  return zip_name_locate(archive_.get(), member.c_str(), 0) >= 0;
}

std::string ZipArchive::only_file() const {
  std::vector<std::string> files;
  for (zip_int64_t index = 0; index < zip_get_num_entries(archive_.get(), 0); ++index) {
    const char* listed = zip_get_name(archive_.get(), static_cast<zip_uint64_t>(index), 0);
    const std::string name = listed == nullptr ? "/" : listed;
    if (!name.ends_with('/') && !name.starts_with("__MACOSX/")) files.push_back(name);
  }
  if (files.size() != 1)
    throw Error("{} is a zip archive of {} files; unpack it, and name one of them", path_.string(), files.size());
  return files.front();
}

void ZipArchive::for_each_block(const std::string& member, const std::function<void(std::string_view)>& visit) const {
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen(archive_.get(), member.c_str(), 0),
                                                               zip_fclose);
  std::vector<char> buffer(std::size_t{1} << 16U);
  zip_int64_t count = -1;
  while (file && (count = zip_fread(file.get(), buffer.data(), buffer.size())) > 0)
    visit({buffer.data(), static_cast<std::size_t>(count)});
  if (count < 0) throw DamagedArchive("{} is damaged or locked by a password: cannot read {}", path_.string(), member);
}

std::string ZipArchive::read(const std::string& member, std::size_t max_bytes) const {
  std::string bytes;
  for_each_block(member, [&](std::string_view block) {
    require_within_limit(path_, bytes.size() + block.size(), max_bytes);
    bytes += block;
  });
  return bytes;
}

}  // namespace lexgrid
