#include "harness/cli/original_spelling.h"

#include <map>

#include "core/error.h"
#include "core/text.h"
#include "harness/plan/catalogue_entries.h"
#include "harness/plan/format_json.h"

namespace lexgrid {
namespace {

std::vector<Instance> instances_in_file_of(const StoredRun& run) {
  const auto recorded = nlohmann::ordered_json::parse(run.configuration).at("dataset");
  Reporter quiet;
  try {
    std::filesystem::path path = recorded.value("path", "");
    DatasetFormat format = recorded.value("format", DatasetFormat());
    format.language = run.language;
    if (const auto entry = find_in_catalogue(run.labels.dataset); entry && entry->format && !exists(path)) {
      path = locate_entry(*entry, InputOptions::Downloads::none, quiet).value_or("");
      format = *entry->format;
    }
    return is_regular_file(path) ? read_dataset(path, format, quiet).instances : std::vector<Instance>();
  } catch (const std::runtime_error&) {
    // A file that can no longer be read is not at hand either.
    return {};
  }
}

}  // namespace

std::vector<Instance> as_in_their_file(std::vector<Instance> instances, const StoredRun& run) {
  std::map<std::pair<std::string, std::string>, Instance> originals;
  for (const Instance& original : instances_in_file_of(run))
    originals.try_emplace({compose(original.sentence), compose(original.target)}, original);
  for (Instance& instance : instances) {
    if (const auto found = originals.find({instance.sentence, instance.target}); found != originals.end())
      instance = found->second;
  }
  return instances;
}

}  // namespace lexgrid
