#include "models/tokenizers/subword_model.h"

#include <charconv>

#include <boost/algorithm/string/replace.hpp>

namespace lexgrid {

Piece piece_of_text(std::string_view text) {
  const bool spaced = text.starts_with(' ');
  return {std::string(text.substr(spaced ? 1 : 0)), spaced};
}

Piece piece_of_marked_token(std::string_view token) {
  if (token.size() == 6 && token.starts_with("<0x") && token.ends_with('>')) {
    unsigned char byte = 0;
    const char* end = &token.back();
    if (std::from_chars(&token[3], end, byte, 16).ptr == end)
      return piece_of_text(std::string(1, static_cast<char>(byte)));
  }
  return piece_of_text(boost::replace_all_copy(std::string(token), space_mark, " "));
}

}  // namespace lexgrid
