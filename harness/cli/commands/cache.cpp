#include <algorithm>

#include <fmt/chrono.h>

#include "core/io/environment.h"
#include "core/suggest.h"
#include "core/text.h"
#include "harness/cli/command.h"
#include "harness/cli/output.h"
#include "harness/run/cache_contents.h"
#include "results/tables/sheet.h"

namespace lexgrid {
namespace {

std::string size_of(std::span<const CachedFile> files) {
  std::uint64_t bytes = 0;
  for (const CachedFile& file : files) bytes += file.bytes;
  return fmt::format("{:.1f} MB", static_cast<double>(bytes) / 1e6);
}

std::string day_of(const CachedFile& file) {
  return fmt::format("{:%F}", fmt::gmtime(file.used));
}

std::vector<CacheKind> named_kinds(std::span<const std::string> names) {
  std::vector<CacheKind> kinds;
  for (const std::string& name : names) {
    const auto* found = std::ranges::find(cache_kinds, name, &CacheKind::name);
    if (found == cache_kinds.end()) throw UsageError("{}", unknown_name("kind", name, names_of(cache_kinds)));
    kinds.push_back(*found);
  }
  return kinds;
}

void list_kinds(const Arguments& arguments) {
  std::vector<TextRow> rows{{"kind", "files", "size", "last used", "holds"}};
  for (const CacheKind& kind : cache_kinds) {
    const std::vector<CachedFile> files = cached_files(kind);
    rows.push_back({std::string(kind.name), std::to_string(files.size()), size_of(files),
                    files.empty() ? "-" : day_of(std::ranges::max(files, {}, &CachedFile::used)),
                    std::string(kind.summary)});
  }
  if (arguments.has("json")) return print_listing(rows, arguments);
  fmt::print("{}\n\n{}\nModels are in the hub's own cache.\n", cache_folder().string(), format_listing(rows));
}

void list_files(std::span<const CacheKind> kinds, const Arguments& arguments) {
  std::vector<TextRow> rows{{"size", "last used", "file"}};
  for (const CacheKind& kind : kinds) {
    for (const CachedFile& file : cached_files(kind)) rows.push_back({size_of({&file, 1}), day_of(file), file.path});
  }
  print_listing(rows, arguments);
}

void prune(std::vector<CacheKind> kinds, const Arguments& arguments) {
  if (arguments.has("older-than") == arguments.has("all"))
    throw UsageError("prune takes either --older-than DAYS or --all");
  constexpr std::time_t day = 86'400;
  const std::time_t limit = std::time(nullptr) - day * static_cast<std::time_t>(arguments.count("older-than"));
  if (kinds.empty()) std::ranges::copy_if(cache_kinds, std::back_inserter(kinds), &CacheKind::pruned_by_default);
  for (const CacheKind& kind : kinds) {
    std::vector<CachedFile> files = cached_files(kind);
    if (!arguments.has("all")) std::erase_if(files, [&](const CachedFile& file) { return file.used >= limit; });
    for (const CachedFile& file : files) {
      if (!arguments.has("dry-run")) std::filesystem::remove(file.path);
    }
    fmt::print("{}: {} {}, {}\n", kind.name, arguments.has("dry-run") ? "would remove" : "removed",
               counted(files.size(), "file"), size_of(files));
  }
}

int cache(const Arguments& arguments, Reporter& /*reporter*/) {
  const std::span operands(arguments.operands);
  const std::string action = operands.empty() ? "list" : operands.front();
  if (action != "list" && action != "prune") throw UsageError("{}", unknown_name("action", action, {"list", "prune"}));
  const std::vector<CacheKind> kinds = named_kinds(operands.subspan(operands.empty() ? 0 : 1));
  if (action == "prune") {
    prune(kinds, arguments);
  } else if (!arguments.options.empty() && arguments.options.begin()->first != "json") {
    throw UsageError("--{} goes with prune", arguments.options.begin()->first);
  } else {
    kinds.empty() ? list_kinds(arguments) : list_files(kinds, arguments);
  }
  return 0;
}

}  // namespace

Command cache_command() {
  return {
      .name = "cache",
      .operands = "[list|prune] [KIND...]",
      .most_operands = any_number,
      .summary =
          "List the cache, or prune it. The kinds replies, trained, data and outputs are pruned only if you name them.",
      .example = "prune --older-than 30",
      .options = {{"older-than", "DAYS", "Prune what has not been used for so long."},
                  {"all", "", "Prune files of any age."},
                  {"dry-run", "", "Count what would go, and remove nothing."},
                  json_option()},
      .run = cache};
}

}  // namespace lexgrid
