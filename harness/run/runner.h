#pragma once

#include <functional>
#include <map>

#include "core/runtime.h"
#include "harness/plan/plan.h"
#include "harness/run/schedule.h"
#include "harness/run/storer.h"

namespace lexgrid {

/// For a worker that must compute no pass: it says why one that the cache lacks is missing.
using MissingPass = std::function<std::string(const Pass& pass)>;

/// Runs the schedule's tasks, and stores each cell as soon as it is done. A cell that fails, or is blocked, is stored
/// as failed and spares the others. Throws only what the sink does.
void run_schedule(const Plan& plan, const Schedule& schedule, const Sink& sink, Runtime& runtime,
                  const MissingPass& missing_pass = {});

/// Afterwards the cache holds these passes, but for those whose keys it returns with the cause.
std::map<std::string, std::string> cache_passes(const Plan& plan, std::span<const std::size_t> passes,
                                                Runtime& runtime);

}  // namespace lexgrid
