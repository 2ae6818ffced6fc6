#include "harness/run/pass_runner.h"

#include <algorithm>

#include <malloc.h>

#include "core/cache/digest.h"
#include "core/io/environment.h"
#include "core/stopwatch.h"
#include "core/text.h"
#include "harness/plan/lessons.h"
#include "models/backend_loader.h"
#include "models/model_store.h"

namespace lexgrid {
namespace {

/// A pass is cached in parts of this many instances, so that a killed run loses little. Parts are the same in every
/// run, and so are the batches within them.
constexpr std::size_t part_size = 500;

/// Keeping more tokens than asked costs next to nothing, and lets later runs ask for more.
std::size_t depth_of(const Pass& pass) {
  return pass.candidates <= usual_depth ? usual_depth : max_candidates;
}

std::string part_key(const Pass& pass, std::size_t start, std::size_t depth) {
  return KeyBuilder("part").add(pass.key).add(start).add(part_size).add(depth).finish();
}

/// The part's own key, unless the cache has only a deeper part, which serves as well.
std::string key_to_load(const Pass& pass, std::size_t start, const StageCache& cache) {
  const std::string own = part_key(pass, start, depth_of(pass));
  return cache.has(own) ? own : part_key(pass, start, max_candidates);
}

bool can_answer(const Pass& pass, const Instance& instance) {
  return instance.span || (pass.is_generator && !pass.context->component->needs_span);
}

std::vector<Instance> answerable(const Pass& pass, std::span<const Instance> instances) {
  std::vector<Instance> found;
  std::ranges::copy_if(instances, std::back_inserter(found),
                       [&](const Instance& instance) { return can_answer(pass, instance); });
  return found;
}

/// The one gate that every generator's words pass.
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

std::vector<std::size_t> passes_to_compute(const Plan& plan, const Schedule& schedule) {
  const StageCache cache(cache_folder());
  std::vector<std::size_t> passes;
  for (const Schedule::Task& task : schedule.tasks) {
    if (!plan.passes[task.pass].is_given && !is_cached(plan.passes[task.pass], cache)) passes.push_back(task.pass);
  }
  return passes;
}

void require_no_network(const Plan& plan) {
  for (const Pass& pass : plan.passes) {
    if (pass.context->component->uses_network && !is_cached(pass, StageCache(cache_folder())))
      throw Error("{} needs the network, which workers do not use; run one of its cells with 'lexgrid run' first",
                  pass.label);
  }
  for (const auto& input : plan.inputs) {
    if (input->lessons && needs_training(*input)) require_no_network(input->lessons->plan);
  }
}

void PassRunner::prepare(const Pass& pass) {
  if (!pass.is_given && !is_cached(pass, cache_)) gather(pass);
}

void PassRunner::gather(const Pass& pass) {
  if (pass.is_generator || gathered_.contains(pass.key)) return;
  ContextStrategy& context = contexts_.at(*pass.context);
  for (const auto& [name, input] : pass.context->resources) require_unchanged(*input);
  const Stage stage(reporter_, "preparing " + pass.context->component->name);
  context.prepare(answerable(pass, pass.dataset->data.instances));
  gathered_.insert(pass.key);
}

Generation PassRunner::run(const Pass& pass, const std::string& task) {
  if (pass.given) return normalized(*pass.given);
  const Stage stage(reporter_, "reading cached passes");
  Generation whole;
  for (std::size_t start = 0; start < pass.dataset->data.instances.size(); start += part_size) {
    auto cached = cache_.load(key_to_load(pass, start, cache_));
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

std::vector<Generator*> PassRunner::scorers_of(const Plan& plan, const Cell& cell) {
  if (!cell.ranker->component->learns) return {};
  std::vector<Generator*> scorers;
  scorers.reserve(cell.passes.size());
  for (const std::size_t pass : cell.passes)
    scorers.push_back(plan.passes[pass].is_generator ? &generators_.at(*plan.passes[pass].context) : nullptr);
  return scorers;
}

void PassRunner::keep_model_for(const Pass* next) {
  if (!model_ || (next != nullptr && network_ == network_of(*next))) return;
  model_.reset();
  model_store(runtime_).drop(digest_);
}

const MaskedModel& PassRunner::model(const Pass& pass) {
  keep_model_for(&pass);
  if (model_) return *model_;
  const Input& input = *pass.model;
  const Resource resource{input.description, input.path, {}, input.digest, [&input] { require_unchanged(input); }};
  auto loaded = std::make_unique<MaskedModel>(runtime_.at_precision(pass.precision), resource);
  loaded->load();
  digest_ = input.digest;
  network_ = network_of(pass);
  model_ = std::move(loaded);
  return *model_;
}

std::vector<Proposal> PassRunner::predict(const Pass& pass, std::span<const Instance> instances,
                                          const Generator::Progress& progress) {
  if (pass.is_generator) {
    for (const auto& [name, input] : pass.context->resources) require_unchanged(*input);
    return generators_.at(*pass.context).propose(instances, depth_of(pass), progress);
  }
  ContextStrategy& context = contexts_.at(*pass.context);
  std::vector<Prompt> prompts;
  prompts.reserve(instances.size());
  for (const Instance& instance : instances) prompts.push_back(context.prompt(instance));
  std::vector<Proposal> proposals = model(pass).predict(prompts, depth_of(pass), progress);
  for (std::size_t i = 0; i < proposals.size(); ++i) proposals[i].target_pieces = model_->target_pieces(instances[i]);
  return proposals;
}

Generation PassRunner::compute(const Pass& pass, std::size_t start, const std::string& task) {
  gather(pass);  // The cache may have lost a part since the pass was prepared.
  if (!pass.is_generator) model(pass);
  const Stage stage(reporter_, pass.is_generator ? "generating by " + pass.context->component->name
                                                 : fmt::format("passes of {} in {}", pass.model->name, pass.precision));
  const Stopwatch stopwatch;
  const std::span all(pass.dataset->data.instances);
  const auto instances = all.subspan(start, std::min(part_size, all.size() - start));
  const std::vector<Instance> asked = answerable(pass, instances);
  const auto progress = [&](std::size_t done) {
    reporter_.progress(task, start + (done == asked.size() ? instances.size() : done), all.size());
  };
  progress(0);
  std::vector<Proposal> answers = predict(pass, asked, progress);

  Generation part{part_key(pass, start, depth_of(pass)), "cpu", "no network", 1, stopwatch.seconds()};
  if (!pass.is_generator || pass.context->runs_network) {
    part.device = runtime_.compute().device;
    part.backend = load_backend().version();
    part.threads = load_backend().use_threads(0);
  }
  auto answer = answers.begin();
  for (const Instance& instance : instances)
    part.proposals.push_back(can_answer(pass, instance) ? std::move(*answer++) : Proposal{});
  try {
    cache_.store(part);
  } catch (const Error& error) {
    reporter_.warn(fmt::format("{}; the run goes on, but this pass is not cached", error.what()));
  }
  return part;
}

}  // namespace lexgrid
