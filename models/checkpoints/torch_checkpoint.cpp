#include "models/checkpoints/torch_checkpoint.h"

#include <algorithm>
#include <cstring>

#include <zip.h>

#include "core/error.h"
#include "core/io/files.h"
#include "models/checkpoints/state_dictionary.h"

namespace lexgrid {
namespace {

constexpr std::uint64_t max_pickle_bytes = std::uint64_t{16} << 20U;

/// Checkpoints converted from TensorFlow keep their matrices transposed, so a view need not be in row-major order.
void gather(const TensorView& view, std::span<const char> extent, std::span<char> output) {
  std::vector<std::int64_t> index(view.strides.size());
  std::uint64_t source = 0;
  for (std::size_t written = 0; written < output.size(); written += view.element_size) {
    std::memcpy(&output[written], &extent[source * view.element_size], view.element_size);
    for (std::size_t axis = index.size(); axis-- > 0;) {
      source += view.strides[axis];
      if (++index[axis] < view.tensor.shape[axis]) break;
      source -= view.strides[axis] * static_cast<std::uint64_t>(index[axis]);
      index[axis] = 0;
    }
  }
}

bool is_row_major(const TensorView& view) {
  std::uint64_t expected = 1;
  for (std::size_t axis = view.strides.size(); axis-- > 0;) {
    if (view.strides[axis] != expected) return false;
    expected *= static_cast<std::uint64_t>(view.tensor.shape[axis]);
  }
  return true;
}

/// What the two formats share. They differ in where a storage's bytes lie.
class TorchCheckpoint : public Checkpoint {
 public:
  std::optional<StoredTensor> find(const std::string& name) const override {
    const auto found = dictionary.tensors.find(name);
    if (found == dictionary.tensors.end()) return std::nullopt;
    return found->second.tensor;
  }

  void read(const std::string& name, std::span<char> buffer) const override {
    const TensorView& view = dictionary.tensors.at(name);
    if (is_row_major(view)) return read_storage(view.storage, view.offset * view.element_size, buffer);
    std::vector<char> extent(view.extent * view.element_size);
    read_storage(view.storage, view.offset * view.element_size, extent);
    gather(view, extent, buffer);
  }

 protected:
  virtual void read_storage(const std::string& key, std::uint64_t offset, std::span<char> buffer) const = 0;

  StateDictionary dictionary;
};

/// Five pickles, then each storage as its number of elements and its bytes.
class StreamCheckpoint : public TorchCheckpoint {
 public:
  explicit StreamCheckpoint(const std::filesystem::path& path) : file_(path, File::Mode::read) {
    std::string start(std::min(file_.size(), max_pickle_bytes), '\0');
    file_.read_at(0, start);
    std::string_view rest = start;
    // The magic number, the format's version and the writer's system come first.
    for (int skipped = 0; skipped < 3; ++skipped) const Pickle preamble(rest);
    dictionary = read_state_dictionary(Pickle(rest));
    const Pickle keys(rest);

    std::uint64_t offset = start.size() - rest.size();
    for (const Pickle::Object* key : keys.root().items) {
      if (!dictionary.storage_bytes.contains(key->text)) throw Error("it lists a storage that no tensor uses");
      offsets_[key->text] = offset + sizeof(std::uint64_t);
      offset += sizeof(std::uint64_t) + dictionary.storage_bytes[key->text];
    }
    if (offsets_.size() != dictionary.storage_bytes.size()) throw Error("it lacks a tensor's storage");
    if (offset > file_.size()) throw Error("it is cut off at byte {} of {}", file_.size(), offset);
  }

 private:
  void read_storage(const std::string& key, std::uint64_t offset, std::span<char> buffer) const override {
    file_.read_at(offsets_.at(key) + offset, buffer);
  }

  File file_;
  std::map<std::string, std::uint64_t> offsets_;
};

/// One folder that holds `data.pkl`, and each storage as `data/KEY`.
class ZipCheckpoint : public TorchCheckpoint {
 public:
  explicit ZipCheckpoint(const std::filesystem::path& path)
      : archive_(zip_open(path.c_str(), ZIP_RDONLY, nullptr), zip_discard) {
    const char* first = archive_ ? zip_get_name(archive_.get(), 0, 0) : nullptr;
    if (first == nullptr) throw Error("its zip archive is cut off or damaged");
    folder_ = std::string(first, std::strcspn(first, "/")) + '/';

    std::string pickle(std::min(size_of("data.pkl"), max_pickle_bytes), '\0');
    read_entry("data.pkl", 0, pickle);
    std::string_view rest = pickle;
    dictionary = read_state_dictionary(Pickle(rest));
    for (const auto& [key, bytes] : dictionary.storage_bytes) {
      if (size_of("data/" + key) < bytes) throw Error("a tensor's storage is cut off");
    }
  }

 private:
  std::uint64_t size_of(const std::string& entry) const {
    zip_stat_t status;
    if (zip_stat(archive_.get(), (folder_ + entry).c_str(), 0, &status) != 0)
      throw Error("its zip archive lacks {}", entry);
    return status.size;
  }

  void read_entry(const std::string& entry, std::uint64_t offset, std::span<char> buffer) const {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
        zip_fopen(archive_.get(), (folder_ + entry).c_str(), 0), zip_fclose);
    if (!file || (offset > 0 && zip_fseek(file.get(), static_cast<zip_int64_t>(offset), SEEK_SET) != 0) ||
        zip_fread(file.get(), buffer.data(), buffer.size()) != std::ssize(buffer)) {
      throw Error("{} is damaged in the checkpoint's zip archive", entry);
    }
  }

  void read_storage(const std::string& key, std::uint64_t offset, std::span<char> buffer) const override {
    read_entry("data/" + key, offset, buffer);
  }

  std::unique_ptr<zip_t, decltype(&zip_discard)> archive_;
  std::string folder_;
};

}  // namespace

std::unique_ptr<Checkpoint> open_torch_checkpoint(const std::filesystem::path& path) {
  std::string signature(2, '\0');
  File(path, File::Mode::read).read_at(0, signature);
  try {
    if (signature == "PK") return std::make_unique<ZipCheckpoint>(path);
    if (signature.starts_with('\x80')) return std::make_unique<StreamCheckpoint>(path);
  } catch (const Error& error) {
    throw Error(Location{path.string()}, "{}", error.what());
  }
  throw Error("{} is not a PyTorch checkpoint; if it came from git, run 'git lfs pull' there", path.string());
}

}  // namespace lexgrid
