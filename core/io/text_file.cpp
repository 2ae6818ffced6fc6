#include "core/io/text_file.h"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/unistr.h>

#include "core/error.h"
#include "core/io/packed_file.h"

namespace lexgrid {

std::string read_text(const std::filesystem::path& path, const Encoding& encoding, std::size_t max_bytes) {
  const std::string bytes = read_unpacked(path, max_bytes);
  const auto size = static_cast<std::int32_t>(bytes.size());

  UErrorCode status = U_ZERO_ERROR;
  std::int32_t mark_size = 0;
  const char* marked = ucnv_detectUnicodeSignature(bytes.data(), size, &mark_size, &status);
  const char* name = marked != nullptr ? marked : encoding.name.c_str();
  const icu::LocalUConverterPointer converter(ucnv_open(name, &status));
  if (U_FAILURE(status)) throw Error("{}: unknown encoding '{}'; try utf-8 or windows-1252", path.string(), name);

  // Bad bytes become NUL, which no text holds, so that one search finds their line.
  static constexpr auto mark_bad_bytes = [](const void*, UConverterToUnicodeArgs* arguments, const char*, std::int32_t,
                                            UConverterCallbackReason reason, UErrorCode* error) {
    if (reason > UCNV_IRREGULAR) return;
    *error = U_ZERO_ERROR;
    ucnv_cbToUWriteUChars(arguments, u"", 1, 0, error);
  };
  ucnv_setToUCallBack(converter.getAlias(), mark_bad_bytes, nullptr, nullptr, nullptr, &status);
  std::string text;
  icu::UnicodeString(bytes.data() + mark_size, size - mark_size, converter.getAlias(), status).toUTF8String(text);

  boost::replace_all(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  if (const auto bad = std::ranges::find(text, '\0'); bad != text.end()) {
    const auto line = static_cast<std::size_t>(std::count(text.begin(), bad, '\n')) + 1;
    throw Error(Location{path.string(), line}, "this is not {} text; save the file as UTF-8{}", name,
                encoding.setting.empty() ? "" : ", or give its encoding as in " + encoding.setting);
  }
  return text;
}

}  // namespace lexgrid
