#include "harness/cluster/sweep_folder.h"

#include <algorithm>
#include <random>

#include "core/io/files.h"
#include "core/text.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> sorted_entries(const fs::path& folder) {
  std::vector<fs::path> paths;
  if (fs::is_directory(folder)) paths.assign(fs::directory_iterator(folder), {});
  std::ranges::sort(paths);
  return paths;
}

std::vector<std::size_t> submission_numbers(const fs::path& sweep) {
  std::vector<std::size_t> numbers;
  for (const fs::path& path : sorted_entries(sweep / "submissions")) {
    if (const auto number = parse_number<std::size_t>(path.filename().native())) numbers.push_back(*number);
  }
  std::ranges::sort(numbers, std::greater());
  return numbers;
}

fs::path end_file(const Submitted& submitted, const Task& task) {
  return submitted.folder / "ended" / task.name();
}

std::string last_line_of(const fs::path& log) {
  const File file(log, File::Mode::read);
  std::string tail(std::min<std::uint64_t>(file.size(), 4096), ' ');
  file.read_at(file.size() - tail.size(), tail);
  tail = repair_utf8(tail);
  return std::string(trim(split(trim(tail), '\n').back()));
}

}  // namespace

SweepFolder SweepFolder::of_experiment(const std::string& name) {
  std::string folder = name;
  std::ranges::replace(folder, '/', '-');
  return SweepFolder(fs::path("sweeps") / (folder.starts_with('.') ? '_' + folder : folder));
}

std::vector<Submitted> SweepFolder::submissions() const {
  std::vector<Submitted> all;
  for (const std::size_t number : submission_numbers(path_)) {
    const fs::path folder = path_ / "submissions" / std::to_string(number);
    if (fs::exists(folder / "plan.json")) all.push_back(Submitted::load(folder));
  }
  return all;
}

fs::path SweepFolder::next_submission() const {
  const auto numbers = submission_numbers(path_);
  return path_ / "submissions" / std::to_string(numbers.empty() ? 1 : numbers.front() + 1);
}

std::size_t SweepFolder::last_round() const {
  std::size_t number = 1;
  while (fs::exists(path_ / "shards" / std::to_string(number + 1))) ++number;
  return number;
}

std::set<std::string> SweepFolder::asked_keys() const {
  std::vector<std::string> keys;
  if (const fs::path file = path_ / "shards" / std::to_string(last_round()) / round_keys_file; fs::exists(file)) {
    keys = split_list(read_file(file, std::size_t{1} << 30), '\n');
  } else if (const auto all = submissions(); !all.empty()) {
    keys = all.front().keys;
  }
  return {keys.begin(), keys.end()};
}

std::vector<fs::path> SweepFolder::units(const std::string& prefix) const {
  std::vector<fs::path> paths = sorted_entries(path_ / "units");
  std::erase_if(paths, [&](const fs::path& path) {
    return path.extension() != ".db" || !path.filename().native().starts_with(prefix);
  });
  return paths;
}

void SweepFolder::save_unit(const Database& unit, const std::string& prefix) const {
  std::random_device random;
  unit.save_as(path_ / "units" / fmt::format("{}{:08x}{:08x}.db", prefix, random(), random()));
}

Sink SweepFolder::unit_sink(const std::string& prefix, const Invocation& worker, const Invocation& asker,
                            const std::vector<Metric>& metrics) const {
  const auto save = [=, *this](std::span<const CellOutcome> outcomes) {
    Database unit;
    RunWriter(unit, worker, metrics, asker).save(outcomes);
    save_unit(unit, prefix);
  };
  return {save, std::chrono::seconds(2)};
}

Merged SweepFolder::merge_into(Database& database, Reporter& reporter) const {
  const std::set<std::string> known = merged_units(database);
  std::vector<fs::path> waiting = units();
  std::erase_if(waiting, [&](const fs::path& unit) { return known.contains(unit.filename()); });
  // The rounds of all those units exist by now. They go first and in order, so that arrival decides nothing.
  for (std::size_t round = 1; round <= last_round(); ++round) {
    const fs::path request = path_ / "shards" / std::to_string(round) / round_request_file;
    if (fs::exists(request)) record_request(database, read_request(request));
  }
  Merged total;
  for (std::size_t done = 0; const fs::path& unit : waiting) {
    if (const auto damage = damage_of(unit)) {
      fs::rename(unit, unit.native() + ".damaged");
      reporter.warn(fmt::format("{}; it is set aside, and its cells count as not done", *damage));
    } else {
      total += lexgrid::merge_into(database, unit, unit.filename());
    }
    reporter.progress("merging " + path_.filename().string(), ++done, waiting.size());
  }
  return total;
}

void record_end(const Submitted& submitted, const Task& task, const TaskFailures& failures) {
  std::string text;
  for (const auto& [key, cause] : failures) text += fmt::format("{}\t{}\n", key, on_one_line(cause));
  write_atomically(end_file(submitted, task), text);
}

std::optional<TaskFailures> recorded_end(const Submitted& submitted, const Task& task) {
  if (!fs::exists(end_file(submitted, task))) return std::nullopt;
  const std::string text = read_file(end_file(submitted, task), std::size_t{1} << 30);
  TaskFailures failures;
  for (const std::string_view line : split(text, '\n')) {
    if (const auto cells = split(line, '\t'); cells.size() == 2) failures.emplace(cells[0], cells[1]);
  }
  return failures;
}

std::string cause_of_failure(const Submitted& submitted, const Task& task, const std::string& key) {
  if (const auto failures = recorded_end(submitted, task)) {
    if (failures->contains(key)) return failures->at(key);
    return failures->contains(whole_task) ? failures->at(whole_task) : "its result has been removed";
  }
  if (!fs::exists(submitted.log(task))) return "its task left the queue without starting";
  const std::string line = last_line_of(submitted.log(task));
  return line.empty() ? "its task stopped without a word" : "its task stopped: " + line;
}

}  // namespace lexgrid
