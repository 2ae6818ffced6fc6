#include "core/cache/digest.h"

#include <array>
#include <memory>
#include <vector>

#include <boost/algorithm/hex.hpp>
#include <openssl/evp.h>

#include "core/error.h"
#include "core/io/files.h"

namespace lexgrid {
namespace {

class Hasher {
 public:
  explicit Hasher(const EVP_MD* algorithm) { check(EVP_DigestInit_ex(context_.get(), algorithm, nullptr)); }

  Hasher& add(std::string_view bytes) {
    check(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()));
    return *this;
  }

  Hasher& add(const File& file) {
    std::vector<char> buffer(std::size_t{1} << 20U);
    while (const std::size_t count = file.read_some(buffer)) add({buffer.data(), count});
    return *this;
  }

  std::string finish() {
    std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
    unsigned size = 0;
    check(EVP_DigestFinal_ex(context_.get(), digest.data(), &size));
    std::string text(std::size_t{2} * size, ' ');
    boost::algorithm::hex_lower(digest.begin(), digest.begin() + size, text.begin());
    return text;
  }

 private:
  static void check(int status) {
    if (status != 1) throw Error("OpenSSL cannot compute a digest");
  }

  std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context_{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

}  // namespace

std::string sha256(std::string_view bytes) {
  // The algorithm is looked up only once, since that takes longer than digesting a short key.
  static const EVP_MD* const algorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  return Hasher(algorithm).add(bytes).finish();
}

std::string sha256_of_file(const std::filesystem::path& path) {
  return Hasher(EVP_sha256()).add(File(path, File::Mode::read)).finish();
}

std::string git_blob_hash_of_file(const std::filesystem::path& path) {
  const File file(path, File::Mode::read);
  return Hasher(EVP_sha1()).add(fmt::format("blob {}{}", file.size(), '\0')).add(file).finish();
}

std::string to_base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, ' ');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()), reinterpret_cast<const unsigned char*>(bytes.data()),
                  static_cast<int>(bytes.size()));
  return text;
}

std::string from_base64(std::string_view text) {
  std::string bytes(text.size() / 4 * 3, ' ');
  if (EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                      reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size())) < 0)
    throw Error("expected base64");
  bytes.resize(bytes.size() - (text.size() - std::min(text.find('='), text.size())));
  return bytes;
}

KeyBuilder& KeyBuilder::add(std::string_view field) {
  // Most keys fit in this, and would otherwise be moved several times as they grow.
  constexpr std::size_t usual_size = 400;
  if (fields_.empty()) fields_.reserve(usual_size);
  const fmt::format_int size(field.size());
  (fields_.append(size.data(), size.size()) += ':') += field;
  return *this;
}

}  // namespace lexgrid
