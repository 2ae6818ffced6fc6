#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lexgrid {

/// The words that a reply lists, in its own spelling. It may be JSON, a table, a numbered or bulleted list, or plain
/// lines, with remarks before and after. A thought or a refusal lists none. One that is cut off loses its last word.
std::vector<std::string> words_in_reply(std::string_view reply, bool is_cut_off = false);

}  // namespace lexgrid
