#include "results/store/short_paths.h"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

namespace lexgrid {
namespace {

void collect_absolute_paths(const nlohmann::json& value, std::set<std::string>& paths) {
  if (value.contains("input")) {
    std::string path = value.value("path", "");
    while (path.ends_with('/')) path.pop_back();
    if (path.starts_with('/')) paths.insert(path);
  }
  if (!value.is_structured()) return;
  for (const nlohmann::json& part : value) collect_absolute_paths(part, paths);
}

}  // namespace

ShortPaths::ShortPaths(std::span<const StoredRun> runs) {
  std::set<std::string> paths;
  for (const StoredRun& run : runs) collect_absolute_paths(nlohmann::json::parse(run.configuration), paths);
  for (const std::string& path : paths) {
    std::size_t slash = path.rfind('/');
    const auto ends_alike = [&](const std::string& other) { return other.ends_with(path.substr(slash)); };
    while (slash > 0 && std::ranges::count_if(paths, ends_alike) > 1) slash = path.rfind('/', slash - 1);
    short_forms_[path] = slash == 0 ? path : "..." + path.substr(slash);
  }
}

std::string ShortPaths::operator()(std::string_view text) const {
  std::string shortened;
  for (std::size_t slash = text.find('/'); slash != std::string_view::npos; slash = text.find('/')) {
    shortened += text.substr(0, slash);
    text.remove_prefix(slash);
    const auto known =
        std::ranges::find_if(short_forms_, [&](const auto& path) { return text.starts_with(path.first); });
    shortened += known == short_forms_.end() ? "/" : known->second;
    text.remove_prefix(known == short_forms_.end() ? 1 : known->first.size());
  }
  return shortened.append(text);
}

}  // namespace lexgrid
