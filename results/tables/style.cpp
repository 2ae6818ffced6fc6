#include "results/tables/style.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/ranges.h>

#include "core/text.h"

namespace lexgrid {
namespace {

constexpr int official_digits = 4;

std::string write(double value, int digits, bool percent) {
  return fmt::format("{:.{}f}", percent ? 100 * value : value, percent ? std::max(digits - 2, 0) : digits);
}

double ten_to(int exponent) {
  double power = 1;
  while (exponent-- > 0) power *= 10;
  return power;
}

/// The organisers' four digits of 0.57 are .5699, which only four digits need repeat.
double floor_to(double value, int digits, bool quoted) {
  const int exact = std::max(digits, official_digits);
  const double scaled = (digits == official_digits ? value : value + score_rounding) * ten_to(exact);
  const double units = quoted ? std::round(scaled) : std::floor(scaled);
  return std::floor(units / ten_to(exact - digits)) / ten_to(digits);
}

std::string short_name(const Metric& metric) {
  if (metric.family == &accuracy_at_top1) return fmt::format("Top1@{}", metric.k);
  return metric.name.starts_with(potential.prefix) ? fmt::format("Pot@{}", metric.k) : metric.name;
}

}  // namespace

std::string Style::score(double value, bool quoted) const {
  if (std::isnan(value)) return {};
  if (rounding == Rounding::none && !quoted) return fmt::to_string(percent ? 100 * value : value);
  const int shown = quoted ? std::min(rounding == Rounding::none ? official_digits : digits, official_digits) : digits;
  if (rounding == Rounding::floor) return write(floor_to(value, shown, quoted), shown, percent);
  // A quoted score was floored, so one that ends in 5 was really at least that, and rounds up.
  return write(quoted ? value + score_rounding : value, shown, percent);
}

std::string Style::amount(double value) const {
  return rounding == Rounding::none ? score(value) : write(value, digits, percent);
}

std::string Style::difference(double value) const {
  if (std::abs(value) <= score_rounding) return amount(0);
  return (value < 0 ? '-' : '+') + amount(std::abs(value));
}

std::string Style::heading(const Metric& metric) const {
  return names.of(names.find(metric.name) != nullptr ? metric.name : short_name(metric));
}

SheetColumn Style::column(std::string name, std::string group) const {
  return {std::move(name), std::move(group), true, !percent};
}

std::vector<SheetColumn> Style::columns(std::span<const Metric> metrics, const std::string& group) const {
  constexpr std::size_t many = 6;
  std::vector<SheetColumn> made;
  for (const Metric& metric : metrics) {
    made.push_back(column(heading(metric), group));
    const auto is_kin = [&](const Metric& other) {
      return other.k > 0 && other.family == metric.family && other.name.starts_with(other.family->prefix) &&
             heading(other) == short_name(other);
    };
    if (metrics.size() < many || !group.empty() || !is_kin(metric) || std::ranges::count_if(metrics, is_kin) < 2)
      continue;
    const std::string_view prefix = metric.family->prefix;
    // It is looked up in every format, so that a display name for it is never taken for a mistake.
    const std::string family =
        names.of(fmt::format("{}{}", prefix.substr(0, prefix.size() - 1), metric.family->suffix));
    if (for_print) made.back() = {fmt::format("@{}", metric.k), family, true, !percent, metric.name};
  }
  return made;
}

std::string Style::legend(std::span<const SheetColumn> shown) const {
  const auto any_starts = [&](std::string_view start) {
    return std::ranges::any_of(shown,
                               [&](const SheetColumn& one) { return one.numeric && one.name.starts_with(start); });
  };
  std::string text;
  if (any_starts("Pot@")) text += "Pot@K is Potential@K. ";
  if (any_starts("Top1@")) text += "Top1@K is Accuracy@K@top1. ";
  text += percent ? "Scores are percentages, " : "Scores are ";
  if (rounding == Rounding::none) return text + "not rounded.";
  return fmt::format("{}{} to {}.", text, rounding == Rounding::floor ? "floored" : "rounded",
                     counted(static_cast<std::size_t>(percent ? std::max(digits - 2, 0) : digits), "decimal"));
}

Entry Style::entry(const ScoredSystem& system, std::size_t metric) const {
  if (system.scores.empty()) return {};
  const double lift = rounding == Rounding::floor && system.is_inexact() ? score_rounding : 0;
  const bool is_quoted = system.run().origin == Origin::quoted;
  // A mean of quoted scores has more digits than they do.
  return {score(is_quoted && rounding == Rounding::floor ? system.floored(metric) : system.scores.at(metric) + lift,
                is_quoted),
          system.spreads.empty() ? "" : amount(system.spreads.at(metric))};
}

std::string Style::signature(std::span<const ScoredSystem> systems, const std::string& method,
                             const Resampling& resampling) const {
  std::vector<std::string> digests;
  std::set<std::string> scorings;
  for (const ScoredSystem& system : systems) {
    for (const StoredRun* run : system.runs) {
      if (run->origin != Origin::quoted && !run->error)
        scorings.insert(
            fmt::format("{}{}{}", name_of(run->rule), run->rule == ScoringRule::ls07 ? "-" : "", run->scoring));
    }
    const std::string digest = system.run().dataset_digest.substr(0, 8);
    if (!digest.empty() && std::ranges::find(digests, digest) == digests.end()) digests.push_back(digest);
  }
  if (digests.empty()) digests.emplace_back("none");
  if (scorings.empty()) scorings.insert("none");
  const std::string rounded = fmt::format("{}{}", rounding == Rounding::floor ? "floor" : "nearest", digits);
  const std::string test = method.empty() ? "none"
                                          : fmt::format("{} alpha:{} resamples:{} seed:{}", method, resampling.alpha,
                                                        resampling.resamples, resampling.seed);
  return fmt::format("lexgrid:{} data:{} metrics:{},{} test:{}", version, fmt::join(digests, ","),
                     fmt::join(scorings, "+"), rounding == Rounding::none ? "exact" : rounded, test);
}

std::string describe_data(const StoredRun& run) {
  if (run.dataset_digest.empty()) return run.data_name;
  return fmt::format("{}: {}, data {}", run.data_name, counted(run.instances, "instance"),
                     run.dataset_digest.substr(0, 8));
}

std::string cite_data(const StoredRun& run, const DisplayNames& names) {
  std::string name = names.of(run.labels.row_limit > 0 ? run.labels.dataset : run.data_name);
  if (run.dataset_digest.empty()) return name;
  return fmt::format("{} ({}{})", name, run.labels.row_limit > 0 ? "first " : "", counted(run.instances, "instance"));
}

std::string cite_shared(std::span<const ScoredSystem> systems, std::span<const Field> shown,
                        std::span<const Field> apart, const DisplayNames& names) {
  const StoredRun& first = systems.front().run();
  const auto is_shared = [&](const Field& field) {
    return std::ranges::count(shown, field) == 0 && std::ranges::all_of(systems, [&](const ScoredSystem& system) {
             return system.run().origin == Origin::grid &&
                    label_of(system.run(), field, apart) == label_of(first, field, apart);
           });
  };
  std::string text = is_shared({"model"}) ? " of " + names.of(first, {"model"}, apart) : "";
  if (is_shared({"context"}) && first.settings.source == SourceKind::masked_model)
    text += " with the context " + names.of(first, {"context"}, apart);
  return text;
}

std::string cite_tests(const Testing& testing) {
  return fmt::format("Tests are two-sided paired {} tests over sentences, with Holm's correction for each metric.",
                     testing.test_name());
}

std::string describe_shared(std::span<const ScoredSystem> systems, std::span<const Field> shown,
                            std::span<const Field> apart, DisplayNames names) {
  // This is the record of what was run, so it leaves out no owner and no parameter.
  names.short_names = nullptr;
  std::vector<const StoredRun*> runs;
  for (const ScoredSystem& system : systems) {
    if (system.run().origin == Origin::grid) runs.push_back(&system.run());
  }
  if (runs.empty()) return {};
  const Fields varying = varying_fields(runs, method_fields(), apart);
  std::vector<std::string> shared;
  for (const Field& field : method_fields()) {
    const std::string value = value_of(*runs.front(), field, apart);
    if (std::ranges::count(varying, field) + std::ranges::count(shown, field) > 0 || goes_without_saying(field, value))
      continue;
    shared.push_back(fmt::format("{}: {}", names.of(field.name()), names.of(*runs.front(), field, apart)));
  }
  if (shared.empty()) return {};
  return fmt::format("{}{}", runs.size() < systems.size() ? "for the runs of grids, " : "", fmt::join(shared, ", "));
}

std::string format_p_value(double p_value) {
  constexpr double units = 10'000;
  return fmt::format("{:.4f}", std::ceil(p_value * units - 1e-9) / units);
}

}  // namespace lexgrid
