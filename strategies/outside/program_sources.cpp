#include "strategies/outside/program_sources.h"

#include <algorithm>
#include <array>
#include <set>

#include "core/error.h"
#include "core/io/files.h"
#include "core/io/text_file.h"
#include "core/text.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_source_files = 10'000;

bool is_source(const fs::path& file, const fs::path& script) {
  constexpr std::array endings{".py", ".pyx", ".r",  ".jl", ".js",  ".mjs", ".cjs", ".ts",
                               ".rb", ".pl",  ".pm", ".sh", ".lua", ".php", ".tcl", ".java"};
  return std::ranges::count(endings, lowercase(file.extension().string())) > 0 ||
         (script.has_extension() && file.extension() == script.extension());
}

/// Tools keep their own files in these, whatever a script says of them.
bool is_foreign(const fs::path& folder) {
  const std::string name = folder.filename();
  std::error_code unreadable;
  return name.starts_with('.') || name == "__pycache__" || name == "node_modules" ||
         std::ranges::any_of(std::array{"pyvenv.cfg", "conda-meta", "submissions/1/plan.json"},
                             [&](const char* mark) { return fs::exists(folder / mark, unreadable); });
}

}  // namespace

std::vector<fs::path> sources_beside(const fs::path& script) {
  if (!fs::is_regular_file(script)) return {};
  // An interpreter looks beside the file that a link leads to.
  const fs::path real = fs::canonical(script);
  std::set<fs::path> sources;
  std::set<fs::path> visited;
  std::vector<fs::path> unmentioned;
  std::string text = fs::file_size(real) <= max_text_bytes ? read_file(real, max_text_bytes) : "";
  for (std::vector open{real.parent_path()}; !open.empty();) {
    for (const fs::path& folder : open) {
      if (!visited.insert(fs::canonical(folder)).second) continue;
      for (const auto& entry : fs::directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
        std::error_code unreadable;
        if (entry.is_directory(unreadable) && !is_foreign(entry)) unmentioned.push_back(entry);
        if (!entry.is_regular_file(unreadable) || entry == real || !is_source(entry, real)) continue;
        if (sources.size() == max_source_files)
          throw Error("{} has more than {} source files beside it; give it a folder of its own", script.string(),
                      max_source_files);
        sources.insert(entry);
        text += read_file(entry, max_text_bytes);
      }
    }
    const auto mentioned = std::ranges::partition(unmentioned, [&](const fs::path& folder) {
      return text.find(folder.filename().string()) == std::string::npos;
    });
    open.assign(mentioned.begin(), mentioned.end());
    unmentioned.erase(mentioned.begin(), mentioned.end());
    std::ranges::sort(open);
  }
  return {sources.begin(), sources.end()};
}

}  // namespace lexgrid
