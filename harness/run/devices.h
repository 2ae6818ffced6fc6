#pragma once

#include <span>
#include <vector>

#include "harness/run/runner.h"

namespace lexgrid {

/// Throws, with the choices, where some of the schedule's work is in a precision that a device cannot do.
void check_precisions(const Plan& plan, const Schedule& schedule, std::span<const ComputeOptions> devices);

/// Like `cache_passes` and `run_schedule`, with a thread for each device.
std::map<std::string, std::string> cache_passes_on(std::span<const ComputeOptions> devices, const Plan& plan,
                                                   std::span<const std::size_t> passes, Reporter& reporter);
void run_schedule_on(std::span<const ComputeOptions> devices, const Plan& plan, const Schedule& schedule,
                     const Sink& sink, Reporter& reporter, const MissingPass& missing_pass = {});

}  // namespace lexgrid
