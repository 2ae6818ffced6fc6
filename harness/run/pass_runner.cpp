#include "harness/run/pass_runner.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include <malloc.h>

#include "core/cache/digest.h"
#include "core/io/environment.h"
#include "core/stopwatch.h"
#include "core/text.h"
#include "harness/plan/training_sets.h"
#include "harness/run/components.h"
#include "harness/run/given_candidates.h"
#include "harness/run/training.h"
#include "models/backend_loader.h"

namespace lexgrid {
namespace {

/// A pass is cached in parts of this many instances, so that a killed run loses little. Parts are the same in every
/// run, and so are the batches within them.
constexpr std::size_t part_size = 500;

/// The lengths at which lists are cached.
constexpr std::array<std::size_t, 6> cached_depths{20, 50, usual_depth, 200, 500, max_candidates};

/// For most generators, keeping more words than asked costs next to nothing, and lets later runs ask for more.
std::size_t depth_of(const Pass& pass) {
  if (pass.pays_for_depth) return *std::ranges::lower_bound(cached_depths, pass.candidates);
  return pass.candidates <= usual_depth ? usual_depth : max_candidates;
}

std::string part_key(const Pass& pass, std::size_t start, std::size_t depth) {
  return KeyBuilder("part").add(pass.key).add(start).add(part_size).add(depth).finish();
}

/// The part's own key, unless the cache has only a deeper part, which serves as well.
std::string key_to_load(const Pass& pass, std::size_t start, const StageCache& cache) {
  const auto* const cached = std::find_if(cached_depths.begin(), cached_depths.end() - 1, [&](std::size_t depth) {
    return depth >= depth_of(pass) && cache.has(part_key(pass, start, depth));
  });
  return part_key(pass, start, *cached);
}

void require_resources_unchanged(const Step& step) {
  for (const auto& [name, input] : step.resources) require_unchanged(*input);
}

bool can_answer(const Pass& pass, const Instance& instance) {
  return instance.span || !pass.generator.needs_span;
}

std::vector<Instance> answerable(const Pass& pass, std::span<const Instance> instances) {
  std::vector<Instance> found;
  std::ranges::copy_if(instances, std::back_inserter(found),
                       [&](const Instance& instance) { return can_answer(pass, instance); });
  return found;
}

/// Takes the proposals for the answerable instances, and returns one for every instance.
std::vector<Proposal> with_blanks(const Pass& pass, std::span<const Instance> instances,
                                  std::vector<Proposal> answers) {
  std::vector<Proposal> proposals(instances.size());
  auto answer = answers.begin();
  for (std::size_t row = 0; row < instances.size(); ++row) {
    if (can_answer(pass, instances[row])) proposals[row] = std::move(*answer++);
  }
  return proposals;
}

/// For each of these rows that the pass can answer, the words that it scores beside its own. Most datasets give none.
std::vector<std::vector<std::string>> words_to_score(const Pass& pass, std::size_t start, std::size_t count) {
  const Dataset& dataset = pass.dataset->data;
  std::vector<std::vector<std::string>> words;
  for (std::size_t row = start; row < start + count && !dataset.items.empty(); ++row) {
    if (can_answer(pass, dataset.instances[row])) words.push_back(forms_of_candidates(dataset, row));
  }
  return words;
}

/// Trims every word and composes its accents. It is the one gate that all generators' words pass.
Generation normalized(Generation generation) {
  for (Proposal& proposal : generation.proposals) {
    for (Candidate& candidate : proposal.candidates) candidate.word = normalized_word(candidate.word);
  }
  return generation;
}

}  // namespace

bool is_cached(const Pass& pass, const StageCache& cache) {
  if (pass.dataset->state != Input::State::ready) return false;
  for (std::size_t start = 0; start < pass.dataset->data.instances.size(); start += part_size) {
    if (!cache.has(key_to_load(pass, start, cache))) return false;
  }
  return true;
}

bool needs_computing(const Pass& pass, const StageCache& cache) {
  return pass.is_computed && !is_cached(pass, cache);
}

std::vector<std::size_t> passes_to_compute(const Plan& plan, const Schedule& schedule) {
  const StageCache cache(cache_folder());
  std::vector<std::size_t> passes;
  for (const Schedule::Task& task : schedule.tasks) {
    if (needs_computing(plan.passes[task.pass], cache)) passes.push_back(task.pass);
  }
  return passes;
}

void require_no_network(const Plan& plan) {
  for (const Pass& pass : plan.passes) {
    if (pass.generator.component->uses_network && !is_cached(pass, StageCache(cache_folder())))
      throw Error("{} needs the network, which workers do not use; run one of its cells with 'lexgrid run' first",
                  pass.label);
  }
  for (const auto& input : plan.inputs) {
    if (input->training_plan && needs_training(*input)) require_no_network(input->training_plan->plan);
  }
}

void PassRunner::prepare(const Pass& pass) {
  if (needs_computing(pass, cache_)) prepared(pass);
}

Generator& PassRunner::prepared(const Pass& pass) {
  Generator& generator = generator_of(pass, runtime_);
  if (prepared_.contains(pass.key)) return generator;
  require_resources_unchanged(pass.generator);
  const Stage stage(reporter_, "preparing " + pass.generator.component->name);
  generator.prepare(answerable(pass, pass.dataset->data.instances));
  prepared_.insert(pass.key);
  return generator;
}

Generation PassRunner::run(const Pass& pass, const std::string& task) {
  if (!pass.is_computed) {
    constexpr std::size_t all = std::numeric_limits<std::size_t>::max();
    return normalized({.key = pass.key,
                       .device = file_device,
                       .proposals = generator_of(pass, runtime_).propose(pass.dataset->data.instances, all, {})});
  }
  const Stage stage(reporter_, "reading cached passes");
  Generation whole;
  bool is_checked = false;
  for (std::size_t start = 0; start < pass.dataset->data.instances.size(); start += part_size) {
    auto cached = cache_.load(key_to_load(pass, start, cache_));
    // A generator may read its resources only now, hours after it was prepared.
    if (!cached && !std::exchange(is_checked, true)) require_resources_unchanged(pass.generator);
    Generation part = cached ? std::move(*cached) : compute(pass, start, task);
    for (Proposal& proposal : part.proposals) {
      proposal.candidates.resize(std::min(proposal.candidates.size(), pass.candidates));
      proposal.candidates.shrink_to_fit();
    }
    // What is kept lies scattered between the networks' freed buffers, which the heap would otherwise hold on to.
    if (!cached) malloc_trim(0);
    std::ranges::move(part.proposals, std::back_inserter(whole.proposals));
    whole = {
        pass.key, part.device, part.backend, part.threads, whole.seconds + part.seconds, std::move(whole.proposals)};
  }
  if (const auto cut = std::ranges::count_if(whole.proposals, &Proposal::shortened); cut > 0) {
    reporter_.warn(fmt::format("{}: dropped text from {} too long for the model", pass.label,
                               counted(static_cast<std::size_t>(cut), "prompt")));
  }
  return normalized(std::move(whole));
}

Generation PassRunner::run_on(const Pass& pass, std::span<const Instance> instances) {
  Generator& generator = generator_of(pass, runtime_);
  const std::vector<Instance> asked = answerable(pass, instances);
  const Stage stage(reporter_, pass.stage);
  generator.prepare(asked);
  std::vector<Proposal> answers = generator.propose(asked, pass.candidates, [&](std::size_t done) {
    if (asked.size() > 1) reporter_.progress(pass.label, done, asked.size());
  });
  return normalized({.proposals = with_blanks(pass, instances, std::move(answers))});
}

Generation PassRunner::compute(const Pass& pass, std::size_t start, const std::string& task) {
  Generator& generator = prepared(pass);  // The cache may have lost a part since `prepare` was called.
  generator.load();
  const Stage stage(reporter_, pass.stage);
  const Stopwatch stopwatch;
  const std::span all(pass.dataset->data.instances);
  const auto instances = all.subspan(start, std::min(part_size, all.size() - start));
  const std::vector<Instance> asked = answerable(pass, instances);
  const auto progress = [&](std::size_t done) {
    reporter_.progress(task, start + (done == asked.size() ? instances.size() : done), all.size());
  };
  progress(0);
  std::vector<Proposal> answers =
      generator.propose_and_score(asked, depth_of(pass), progress, words_to_score(pass, start, instances.size()));

  Generation part{part_key(pass, start, depth_of(pass)), "cpu", "no network", 1, stopwatch.seconds()};
  if (pass.generator.runs_network) {
    part.device = runtime_.compute().device;
    part.backend = load_backend().version();
    part.threads = load_backend().use_threads(0);
  }
  part.proposals = with_blanks(pass, instances, std::move(answers));
  try {
    if (pass.is_cacheable) cache_.store(part);
  } catch (const Error& error) {
    reporter_.warn(fmt::format("{}; the run goes on, but this pass is not cached", error.what()));
  }
  return part;
}

}  // namespace lexgrid
