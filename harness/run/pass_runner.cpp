#include "harness/run/pass_runner.h"

#include <algorithm>

#include "core/digest.h"
#include "core/environment.h"
#include "core/text.h"
#include "harness/run/stopwatch.h"
#include "models/backend_loader.h"

namespace lexgrid {
namespace {

/// A pass is cached in parts of this many instances, so that a killed run loses little. Parts are the same in every
/// run, and so are the batches within them.
constexpr std::size_t part_size = 500;

/// Keeping more tokens than asked costs next to nothing, and lets later runs ask for more.
std::size_t depth_of(const Pass& pass) {
  constexpr std::size_t usual_depth = 100;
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

void PassRunner::prepare(const Pass& pass, ContextStrategy& context) {
  if (!pass.is_given && !is_cached(pass, cache_)) gather(pass, context);
}

void PassRunner::gather(const Pass& pass, ContextStrategy& context) {
  if (!gathered_.insert(pass.key).second) return;
  for (const auto& [name, input] : pass.context->resources) require_unchanged(*input);
  std::vector<Instance> instances;
  std::ranges::copy_if(pass.dataset->data.instances, std::back_inserter(instances),
                       [](const Instance& instance) { return instance.span.has_value(); });
  const Stage stage(reporter_, "preparing " + pass.context->component->name);
  context.prepare(instances);
}

Generation PassRunner::run(const Pass& pass, ContextStrategy& context, const std::string& task) {
  if (pass.given) return *pass.given;
  const Stage stage(reporter_, "reading cached passes");
  Generation whole;
  for (std::size_t start = 0; start < pass.dataset->data.instances.size(); start += part_size) {
    auto cached = cache_.load(key_to_load(pass, start, cache_));
    Generation part = cached ? std::move(*cached) : compute(pass, context, start, task);
    for (Proposal& proposal : part.proposals) {
      proposal.candidates.resize(std::min(proposal.candidates.size(), pass.candidates));
      proposal.candidates.shrink_to_fit();
    }
    std::ranges::move(part.proposals, std::back_inserter(whole.proposals));
    whole = {
        pass.key, part.device, part.backend, part.threads, whole.seconds + part.seconds, std::move(whole.proposals)};
  }
  if (const auto cut = std::ranges::count_if(whole.proposals, &Proposal::shortened); cut > 0) {
    reporter_.warn(fmt::format("{}: dropped text from {} too long for the model", pass.label,
                               counted(static_cast<std::size_t>(cut), "prompt")));
  }
  return whole;
}

void PassRunner::keep_model_for(const Pass* next) {
  if (next == nullptr || network_ != network_of(*next)) model_.reset();
}

const MaskedModel& PassRunner::model(const Pass& pass) {
  keep_model_for(&pass);
  if (model_) return *model_;
  const Input& input = *pass.model;
  const Stage stage(reporter_, "loading " + input.name);
  reporter_.note("loading " + input.description);
  options_.precision = pass.precision;
  auto loaded = load_masked_model(input.path, options_);
  // Hours may have passed since the plan digested these files, and its keys must not describe other weights.
  require_unchanged(input);
  network_ = network_of(pass);
  model_ = std::move(loaded);
  return *model_;
}

Generation PassRunner::compute(const Pass& pass, ContextStrategy& context, std::size_t start, const std::string& task) {
  gather(pass, context);  // A cached part may have turned out to be damaged.
  const MaskedModel& predictor = model(pass);
  const Stage stage(reporter_, fmt::format("passes of {} in {}", pass.model->name, pass.precision));
  const Stopwatch stopwatch;
  const std::span all(pass.dataset->data.instances);
  const auto instances = all.subspan(start, std::min(part_size, all.size() - start));

  std::vector<Prompt> prompts;
  for (const Instance& instance : instances) {
    if (instance.span) prompts.push_back(context.prompt(instance));
  }
  const auto progress = [&](std::size_t done) {
    reporter_.progress(task, start + (done == prompts.size() ? instances.size() : done), all.size());
  };
  progress(0);
  std::vector<Proposal> answers = predictor.predict(prompts, depth_of(pass), progress);

  const Backend& backend = load_backend();
  Generation part{part_key(pass, start, depth_of(pass)),
                  options_.device,
                  backend.version(),
                  backend.use_threads(0),
                  stopwatch.seconds(),
                  {}};
  auto answer = answers.begin();
  for (const Instance& instance : instances) {
    part.proposals.push_back(instance.span ? std::move(*answer++) : Proposal{});
    if (instance.span) part.proposals.back().target_pieces = predictor.target_pieces(instance);
  }
  try {
    cache_.store(part);
  } catch (const Error& error) {
    reporter_.warn(fmt::format("{}; the run goes on, but this pass is not cached", error.what()));
  }
  return part;
}

}  // namespace lexgrid
