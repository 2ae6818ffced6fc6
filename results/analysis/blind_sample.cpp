#include "results/analysis/blind_sample.h"

#include <algorithm>
#include <numeric>

#include <fmt/ranges.h>

#include "core/cache/digest.h"
#include "core/error.h"
#include "core/shuffle.h"
#include "results/selection/system.h"
#include "results/selection/system_labels.h"
#include "results/tables/csv.h"

namespace lexgrid {
namespace {

/// Excel reads a CSV file as UTF-8 only if it begins with this mark.
constexpr const char* byte_order_mark = "\xEF\xBB\xBF";
/// Each run needs a letter.
constexpr std::size_t most_sampled_runs = 26;

std::vector<std::size_t> shuffled_places(std::size_t count, std::uint64_t seed) {
  std::vector<std::size_t> places(count);
  std::iota(places.begin(), places.end(), 0);
  seeded_shuffle(places, seed);
  return places;
}

std::string csv_line(std::vector<std::string> cells) {
  std::ranges::transform(cells, cells.begin(), csv_text);
  return fmt::format("{}\n", fmt::join(cells, ","));
}

std::string list_gold(const Gold& gold) {
  std::vector<std::string> words;
  for (const auto& [word, votes] : gold.words()) words.push_back(fmt::format("{} ({})", word, votes));
  return fmt::to_string(fmt::join(words, ", "));
}

std::string list_caveats(const StoredRun& run) {
  std::vector<std::string> notes;
  for (const Caveat& caveat : caveats_of(run)) notes.push_back(caveat.note);
  return fmt::to_string(fmt::join(notes, " "));
}

}  // namespace

BlindSample draw_sample(const RunReader& reader, std::span<const StoredRun* const> runs, const SampleSpec& spec) {
  if (runs.size() > most_sampled_runs)
    throw Error("a sample takes at most {} runs, not {}", most_sampled_runs, runs.size());
  const Dataset dataset = reader.dataset(*runs.front());
  if (spec.with_gold && !dataset.has_gold()) throw Error("{} has no gold to show", runs.front()->data_name);
  std::vector<ScoredSystem> systems;
  std::vector<std::vector<std::vector<std::string>>> predictions;
  for (const StoredRun* run : runs) {
    systems.emplace_back(std::vector{run});
    predictions.push_back(reader.predictions(*run));
  }
  require_same_data(systems);
  const std::vector<std::string> labels = system_labels(systems, {});

  std::vector<std::string> header{"item", "sentence", "target", "system"};
  for (std::size_t i = 1; i <= spec.words; ++i) header.push_back(fmt::format("word {}", i));
  if (spec.with_gold) header.emplace_back("gold");
  header.insert(header.end(), {"judgement", "comment"});
  BlindSample sample{byte_order_mark + csv_line(header),
                     byte_order_mark + csv_line({"item", "system", "instance", "run", "label", "notes"})};

  std::vector<std::size_t> drawn = shuffled_places(dataset.instances.size(), spec.seed);
  drawn.resize(std::min(spec.size, drawn.size()));
  std::size_t item = 0;
  for (const std::size_t place : drawn) {
    const Instance& instance = dataset.instances[place];
    const std::string number = std::to_string(++item);
    std::string letter = "A";
    for (const std::size_t run : shuffled_places(runs.size(), KeyBuilder("blind").add(spec.seed).add(place).number())) {
      std::vector<std::string> cells = predictions[run].at(place);
      cells.resize(spec.words);
      cells.insert(cells.begin(), {number, instance.sentence, instance.target, letter});
      if (spec.with_gold) cells.push_back(list_gold(dataset.gold[place]));
      cells.resize(header.size());
      sample.sheet += csv_line(cells);
      sample.key +=
          csv_line({number, letter, std::to_string(place + 1), runs[run]->id, labels[run], list_caveats(*runs[run])});
      ++letter.front();
    }
  }
  return sample;
}

}  // namespace lexgrid
