#pragma once

#include "core/registry.h"
#include "strategies/context/context_strategy.h"
#include "strategies/features/feature.h"
#include "strategies/filters/filter.h"
#include "strategies/generation/generator.h"
#include "strategies/ranking/ranker.h"

namespace lexgrid {

const Registry<ContextStrategy>& contexts();
const Registry<Generator>& generators();
const Registry<Feature>& features();
const Registry<Filter>& filters();
const Registry<Ranker>& rankers();

/// Returns how many of the first words the ranker is given to reorder, or 0 for all. A ranker that declares a `top` of
/// its own is given all, and applies that itself.
std::size_t top_of(const ComponentInfo& ranker, const Parameters& parameters);

// For a program with methods of its own. Call them before any experiment is read. They throw for a name that is taken.
void add_component(Component<ContextStrategy> context);
void add_component(Component<Generator> generator);
void add_component(Component<Feature> feature);
void add_component(Component<Filter> filter);
void add_component(Component<Ranker> ranker);

}  // namespace lexgrid
