#include "harness/config/presentation.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/parameters.h"
#include "core/suggest.h"
#include "core/text.h"
#include "metrics/oracle.h"

namespace lexgrid {
namespace {

using Values = std::span<const std::string>;
using Keys = std::vector<PresentationKey>;
using enum Presentation::Kind;

constexpr unsigned scored = table | comparison | breakdown | plot | report;

template <typename Parse>
auto each_listed(Values values, const Parse& parse) {
  std::vector<decltype(parse(""))> parsed;
  for (const std::string& value : values) {
    for (const std::string_view item : split(value, ',')) parsed.push_back(parse(trim(item)));
  }
  return parsed;
}

std::string choice(std::string_view text, const char* what, const std::vector<std::string>& choices) {
  const std::string typed = lowercase(text);
  if (std::ranges::find(choices, typed) == choices.end()) throw Error("{}", unknown_name(what, text, choices));
  return typed;
}

template <typename Value>
Value checked(Values values, const ParameterSpec& spec) {
  const auto value = spec.parse(values.front(), {});
  if (!value) throw Error("expected {}, not '{}'", spec.expected(), values.front());
  return std::get<Value>(*value);
}

bool flag(Values values) {
  return checked<bool>(values, {.default_value = false});
}

std::size_t count(Values values, double least, double most) {
  return static_cast<std::size_t>(checked<std::int64_t>(values, {.default_value = 0, .least = least, .most = most}));
}

Ordering parse_ordering(std::string_view text) {
  const auto parts = split(text, ':');
  Ordering ordering;
  if (parts.front().find('@') != std::string_view::npos) {
    ordering = {parse_metric(parts.front()), {}, true};
  } else {
    ordering.field = Field::parse(parts.front());
  }
  if (parts.size() > 1)
    ordering.descending = choice(text.substr(parts.front().size() + 1), "direction", {"asc", "desc"}) == "desc";
  return ordering;
}

void add_display_name(DisplayNames& names, const std::string& text) {
  // OLD may begin with '=', or have one inside its brackets.
  const auto parts = split_argument(text.substr(std::min<std::size_t>(text.size(), 1)), '=');
  if (parts.size() < 2) throw Error("'{}' is no display name; write OLD=NEW, as in sentence_pair=Pair", text);
  names.names[text.substr(0, 1) + parts.front()] = text.substr(parts.front().size() + 2);
}

auto selects_by(const char* label) {
  return [=](Presentation& made, Values values) { made.selection.add({{label}, {values.begin(), values.end()}}); };
}

Keys selection_keys() {
  constexpr unsigned all = scored | listing;
  return {{"experiment", "NAME", all, "Only this experiment's runs. May be repeated.", selects_by("experiment"), true},
          {"dataset", "NAME", all, "Only the runs on this dataset. May be repeated.", selects_by("dataset"), true},
          {"where", "FIELD=VALUE", all,
           "Only such runs, as in context=copy, model=*large, tag!=draft or ranker.meaning=1. May be repeated.",
           [](Presentation& made, Values values) {
             for (const std::string& text : values) made.selection.add(Condition::parse(text));
           },
           true},
          {"all", "", all, "Also superseded runs: those from before a change to a dataset, a model or a pool.",
           [](Presentation& made, Values values) { made.selection.superseded_too = flag(values); }}};
}

Keys content_keys() {
  return {{"metrics", "LIST", scored & ~plot, "Names split by commas, such as ACC@1,MAP@15; or official; or all.",
           [](Presentation& made, Values values) {
             made.spec.metrics = parse_metrics(fmt::to_string(fmt::join(values, ",")));
           }},
          {"metric", "NAME", plot, "The metric to draw. For the plot k, its K is the last.",
           [](Presentation& made, Values values) { made.spec.metrics = {parse_metric(values.front())}; }},
          {"parameter", "FIELD", plot, "What a curve runs along, such as ranker.simplicity or candidates.",
           [](Presentation& made, Values values) { made.parameter = Field::parse(values.front()); }},
          {"by", "LIST", breakdown, "Any of frequency, pos, pieces and agreement. Default: all that can be had",
           [](Presentation& made, Values values) {
             made.facets =
                 each_listed(values, [](std::string_view name) { return choice(name, "breakdown", facet_names()); });
           }},
          {"frequencies", "FILE", breakdown, "A frequency list. Default: wordfreq's for the language",
           [](Presentation& made, Values values) { made.frequencies = values.front(); }},
          {"dictionary", "FILE", breakdown, "A DELA dictionary, for the part of speech. Default: that of the language",
           [](Presentation& made, Values values) { made.dictionary = values.front(); }},
          {"bounds", "", table, "Print the three oracle bounds instead.",
           [](Presentation& made, Values values) {
             made.spec.oracles = flag(values) ? names_of(oracles) : TableSpec().oracles;
           }},
          {"with_bounds", "LIST", table, "Add a row for each of these oracles under each run.",
           [](Presentation& made, Values values) {
             made.spec.oracles =
                 each_listed(values, [](std::string_view name) { return choice(name, "oracle", names_of(oracles)); });
             made.spec.oracles.insert(made.spec.oracles.begin(), no_oracle);
           }},
          {"leaderboard", "NAME", table | report,
           "Add the rows of TSAR-2022's official or extended leaderboard, and the ranks.",
           [](Presentation& made, Values values) {
             made.extended_leaderboard = choice(values.front(), "leaderboard", {"official", "extended"}) == "extended";
             made.spec.quotes = made.spec.ranks = true;
           }},
          {"rank", "", table | report, "Add the rank that each run would have had at TSAR-2022.",
           [](Presentation& made, Values values) { made.spec.ranks = flag(values) || made.spec.quotes; }}};
}

Keys layout_keys() {
  return {
      {"rows", "FIELDS", table | plot, "What labels a row, such as model,context. Default: what the runs differ in",
       [](Presentation& made, Values values) { made.spec.rows = each_listed(values, Field::parse); }},
      {"columns", "FIELDS", table | plot, "What stands side by side, such as dataset.",
       [](Presentation& made, Values values) { made.spec.columns = each_listed(values, Field::parse); }},
      {"group", "FIELDS", table, "What heads each group of rows, or none.",
       [](Presentation& made, Values values) {
         made.spec.groups = lowercase(values.front()) == "none" ? Fields() : each_listed(values, Field::parse);
       }},
      {"order", "LIST", table | report, "Metrics, highest first, and fields; :asc or :desc may follow each.",
       [](Presentation& made, Values values) { made.spec.order = each_listed(values, parse_ordering); }},
      {"top", "N", table | plot, "Only the N best on each dataset. They are marked as chosen on it.",
       [](Presentation& made, Values values) { made.spec.top = count(values, 1, 1e9); }},
      {"best", "", table | plot, "Of several runs in one cell, keep the best. It is marked as chosen on that data.",
       [](Presentation& made, Values values) { made.spec.best = flag(values); }},
      {"mean_over_seeds", "", table | plot | comparison, "Average the runs that differ only in a parameter named seed.",
       [](Presentation& made, Values values) { made.spec.over_seeds = flag(values); }}};
}

Keys testing_keys() {
  constexpr unsigned tested = table | comparison | report;
  return {{"baseline", "RUN", table | report, "Mark the scores that differ significantly from this run's.",
           [](Presentation& made, Values values) { made.spec.baseline = values.front(); }},
          {"test", "NAME", tested, "The paired test that decides: randomisation or bootstrap. Default: randomisation",
           [](Presentation& made, Values values) {
             const bool by_bootstrap =
                 choice(values.front(), "test", {"randomisation", "randomization", "bootstrap"}) == "bootstrap";
             made.spec.testing.test = by_bootstrap ? PairedTest::bootstrap : PairedTest::randomisation;
           }},
          {"alpha", "P", tested | plot, "The level of tests; intervals cover the rest. Default: 0.05",
           [](Presentation& made, Values values) {
             made.spec.testing.resampling.alpha =
                 checked<double>(values, {.default_value = 0.0, .least = 0.0001, .most = 0.5});
           }},
          {"resamples", "N", tested | plot, "Default: 10000",
           [](Presentation& made, Values values) { made.spec.testing.resampling.resamples = count(values, 100, 1e6); }},
          {"seed", "N", tested | plot, "Draws the resamples. Default: 0",
           [](Presentation& made, Values values) { made.spec.testing.resampling.seed = count(values, 0, 1e15); }}};
}

Keys style_keys() {
  return {{"label", "OLD=NEW", scored, "Show a label, a field or a metric by another name. May be repeated.",
           [](Presentation& made, Values values) {
             for (const std::string& text : values) add_display_name(made.spec.style.names, text);
           },
           true},
          {"rounding", "HOW", scored, "floor, as the organisers do; nearest; or none. Default: floor",
           [](Presentation& made, Values values) {
             const std::vector<std::string> names{"floor", "nearest", "none"};
             const auto place = std::ranges::find(names, choice(values.front(), "rounding", names)) - names.begin();
             made.spec.style.rounding = static_cast<Style::Rounding>(place);
           }},
          {"digits", "N", scored, "Of each score, the two before a percentage's point among them. Default: 4",
           [](Presentation& made, Values values) { made.spec.style.digits = static_cast<int>(count(values, 2, 10)); }},
          {"percent", "", scored & ~plot, "Write scores as percentages.",
           [](Presentation& made, Values values) { made.spec.style.percent = flag(values); }}};
}

std::string_view default_metrics(const Presentation& presentation) {
  if (presentation.kind == plot) return presentation.plot_kind->default_metric;
  if (presentation.kind == comparison || presentation.kind == breakdown) return "ACC@1,MAP@3,Potential@3";
  return presentation.extended_leaderboard ? "all" : "official";
}

void check_plot(const Presentation& presentation) {
  const TableSpec& spec = presentation.spec;
  const bool is_heat_map = presentation.plot_kind->draw == plot_heat_map;
  const bool is_curve = presentation.plot_kind->draw == plot_curve;
  if (!is_heat_map && (!spec.rows.empty() || !spec.columns.empty() || spec.best))
    throw Error("rows, columns and best are for a heatmap alone");
  if (!is_curve && presentation.parameter) throw Error("a parameter is for a curve alone");
  if ((is_heat_map || is_curve) && spec.top > 0)
    throw Error("top would leave holes in this plot; choose runs with where");
}

}  // namespace

const std::vector<PresentationKey>& presentation_keys() {
  static const Keys keys = [] {
    Keys all;
    for (const Keys& part : {selection_keys(), content_keys(), layout_keys(), testing_keys(), style_keys()}) {
      all.insert(all.end(), part.begin(), part.end());
    }
    return all;
  }();
  return keys;
}

Presentation completed(Presentation presentation) {
  TableSpec& spec = presentation.spec;
  if (spec.metrics.empty()) spec.metrics = parse_metrics(default_metrics(presentation));
  if (spec.order.empty() && (spec.quotes || spec.top > 0 || presentation.kind == report))
    spec.order = {{spec.metrics.front(), {}, true}};
  if (presentation.kind == plot) check_plot(presentation);
  if (presentation.kind == table && spec.best && spec.rows.empty() && spec.columns.empty()) {
    throw Error("best chooses among the runs of one cell, so it needs rows or columns");
  }
  if (!spec.baseline.empty() && spec.oracles.front() != no_oracle)
    throw Error("bounds are no results, and take no baseline");
  return presentation;
}

}  // namespace lexgrid
