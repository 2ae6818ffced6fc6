#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace lexgrid {

/// Throws where the common words of a file, which `knows` tells, are plainly of another language.
void check_vocabulary(const std::function<bool(const std::string& word)>& knows, const std::filesystem::path& path,
                      const std::string& language);

/// Likewise for a file of one language that lists no function words, as a thesaurus does.
void check_headwords(const std::function<bool(const std::string& word)>& knows, const std::filesystem::path& path,
                     const std::string& language);

}  // namespace lexgrid
