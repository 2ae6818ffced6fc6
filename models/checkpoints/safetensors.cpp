#include "models/checkpoints/safetensors.h"

#include <array>
#include <bit>

#include "models/json_file.h"

namespace lexgrid {
namespace {

static_assert(std::endian::native == std::endian::little, "safetensors are little-endian");

constexpr std::uint64_t max_header_bytes = std::uint64_t{16} << 20U;

std::string read_header(const File& file, const std::filesystem::path& path) {
  std::array<char, sizeof(std::uint64_t)> length{};
  file.read_at(0, length);
  const auto size = std::bit_cast<std::uint64_t>(length);
  if (size > max_header_bytes) {
    throw Error("{} is not a safetensors file; if it came from git, run 'git lfs pull' there", path.string());
  }
  std::string header(size, '\0');
  file.read_at(length.size(), header);
  return header;
}

std::optional<StoredTensor::Type> parse_type(const std::string& name) {
  if (name == "F32") return StoredTensor::Type::float32;
  if (name == "F16") return StoredTensor::Type::float16;
  if (name == "BF16") return StoredTensor::Type::bfloat16;
  return std::nullopt;
}

/// A double cannot overflow, and is exact for any size that a file can have.
double bytes_of(const StoredTensor& tensor) {
  double bytes = tensor.type == StoredTensor::Type::float32 ? 4 : 2;
  for (const std::int64_t size : tensor.shape) bytes *= static_cast<double>(size);
  return bytes;
}

}  // namespace

Safetensors::Safetensors(const std::filesystem::path& path) : file_(path, File::Mode::read) {
  const std::string header = read_header(file_, path);
  const std::uint64_t data_start = sizeof(std::uint64_t) + header.size();
  const std::uint64_t data_size = file_.size() - data_start;
  blaming(path, [&] {
    const auto listing = nlohmann::json::parse(header);
    for (const auto& [name, entry] : listing.get_ref<const nlohmann::json::object_t&>()) {
      if (name == "__metadata__") continue;
      const auto [begin, end] = entry.at("data_offsets").get<std::array<std::uint64_t, 2>>();
      if (end > data_size) {
        throw Error("{} is cut off: it ends at byte {}, before the tensor {}; copy or download it again", path.string(),
                    file_.size(), name);
      }
      const auto type = parse_type(entry.at("dtype"));
      if (!type) continue;
      const StoredTensor tensor{*type, entry.at("shape")};
      if (begin > end || bytes_of(tensor) != static_cast<double>(end - begin)) {
        throw Error("{} is damaged: the size of the tensor {} does not fit its shape", path.string(), name);
      }
      entries_[name] = {tensor, data_start + begin};
    }
  });
}

std::optional<StoredTensor> Safetensors::find(const std::string& name) const {
  const auto found = entries_.find(name);
  if (found == entries_.end()) return std::nullopt;
  return found->second.tensor;
}

void Safetensors::read(const std::string& name, std::span<char> buffer) const {
  file_.read_at(entries_.at(name).offset, buffer);
}

}  // namespace lexgrid
