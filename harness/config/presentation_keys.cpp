#include <algorithm>
#include <cctype>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/parameters.h"
#include "core/suggest.h"
#include "core/text.h"
#include "harness/config/presentation.h"
#include "metrics/oracle.h"

namespace lexgrid {
namespace {

using Values = std::span<const std::string>;
using Keys = std::vector<PresentationKey>;
using enum Presentation::Kind;

constexpr unsigned scored = table | comparison | breakdown | plot | report | choice;
constexpr unsigned typeset = (scored & ~report) | reproduction;

template <typename Parse>
auto each_listed(Values values, const Parse& parse) {
  std::vector<decltype(parse(""))> parsed;
  for (const std::string& value : values) {
    for (const std::string_view item : split(value, ',')) parsed.push_back(parse(trim(item)));
  }
  return parsed;
}

std::string one_of(std::string_view text, const char* what, const std::vector<std::string>& choices) {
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
  if (parts.front().find('@') != std::string_view::npos || find_metric(parts.front())) {
    ordering = {parse_metric(parts.front()), {}, true};
  } else {
    ordering.field = Field::parse(parts.front());
  }
  if (parts.size() > 1)
    ordering.descending = one_of(text.substr(parts.front().size() + 1), "direction", {"asc", "desc"}) == "desc";
  return ordering;
}

/// Splits `NAME=TEXT`. The name may begin with '=', or have one inside its brackets.
std::optional<std::pair<std::string, std::string>> split_naming(const std::string& text) {
  const auto parts = split_argument(text.substr(std::min<std::size_t>(text.size(), 1)), '=');
  if (parts.size() < 2) return std::nullopt;
  return std::pair(text.substr(0, 1) + parts.front(), text.substr(parts.front().size() + 2));
}

void add_label(Presentation& made, const std::string& text) {
  if (const auto naming = split_naming(text)) {
    made.spec.style.names.names[naming->first] = naming->second;
    return;
  }
  const auto is_plain = [](unsigned char sign) {
    return std::isalnum(sign) != 0 || std::string_view(":-_./").find(static_cast<char>(sign)) != std::string_view::npos;
  };
  if (!std::ranges::all_of(text, is_plain))
    throw Error("'{}' is neither OLD=NEW, as in sentence_pair=Pair, nor a float's label, such as tab:main", text);
  made.placing.label = text;
}

void set_systems(Presentation& made, Values values) {
  made.spec.systems.clear();
  for (const std::string& text : values) {
    const auto [name, reference] = split_naming(text).value_or(std::pair(text, text));
    made.spec.systems.push_back(NamedSystem::parse(name, reference));
  }
}

/// In points, from such as 7.7cm.
double length(Values values, double least, double most) {
  const std::string text = lowercase(trim(values.front()));
  for (const auto& [unit, points] : {std::pair("pt", 1.0), {"cm", 72 / 2.54}, {"mm", 72 / 25.4}, {"in", 72.0}}) {
    if (!text.ends_with(unit)) continue;
    const double value = points * parse_number<double>(trim(text.substr(0, text.size() - 2))).value_or(0);
    if (value >= least && value <= most) return value;
  }
  throw Error("expected a length from {}pt to {}pt with its unit, pt, cm, mm or in, such as 7.7cm, not '{}'", least,
              most, values.front());
}

auto selects_by(const char* label) {
  return [=](Presentation& made, Values values) { made.selection.add({{label}, {values.begin(), values.end()}}); };
}

Keys selection_keys() {
  constexpr unsigned all = scored | listing;
  return {
      {"experiment", "NAME", all, "Take only this experiment's runs. May be repeated.", selects_by("experiment"), true},
      {"dataset", "NAME", all, "Take only the runs on this dataset. May be repeated.", selects_by("dataset"), true},
      {"where", "FIELD=VALUE", all,
       "Take only the runs that match, as in context=copy, model=*large, tag!=draft or ranker.meaning=1. May be "
       "repeated.",
       [](Presentation& made, Values values) {
         for (const std::string& text : values) made.selection.add(Condition::parse(text));
       },
       true},
      {"all", "", all, "Include superseded runs, such as those from before a change to a dataset or a model.",
       [](Presentation& made, Values values) { made.selection.superseded_too = flag(values); }},
      {"cut", "", scored & ~choice,
       "Where the other runs cover only part of a dataset, score imported runs on that part too.",
       [](Presentation& made, Values values) { made.selection.cuts = flag(values); }}};
}

Keys content_keys() {
  return {
      {"metrics", "LIST", scored & ~plot,
       "The metrics to show, such as ACC@1,MAP@15. The names official and all stand for sets of them.",
       [](Presentation& made, Values values) {
         made.spec.metrics = parse_metrics(fmt::to_string(fmt::join(values, ",")));
       }},
      {"metric", "NAME", plot, "The metric to draw. The plot k draws it from K = 1 up to the metric's own K.",
       [](Presentation& made, Values values) { made.spec.metrics = {parse_metric(values.front())}; }},
      {"parameter", "FIELD", plot, "The setting on a curve's horizontal axis, such as ranker.simplicity or candidates.",
       [](Presentation& made, Values values) { made.parameter = Field::parse(values.front()); }},
      {"by", "LIST", breakdown,
       "What to class the instances by: frequency, pos, pieces or agreement. Default: all that are available",
       [](Presentation& made, Values values) {
         made.facets =
             each_listed(values, [](std::string_view name) { return one_of(name, "breakdown", facet_names()); });
       }},
      {"frequencies", "FILE", breakdown, "A frequency list. Default: wordfreq's for the language",
       [](Presentation& made, Values values) { made.frequencies = values.front(); }},
      {"dictionary", "FILE", breakdown, "A DELA dictionary, for the part of speech. Default: that of the language",
       [](Presentation& made, Values values) { made.dictionary = values.front(); }},
      {"bounds", "", table, "Print the three oracle bounds instead of the scores.",
       [](Presentation& made, Values values) {
         made.spec.oracles = flag(values) ? names_of(oracles) : TableSpec().oracles;
       }},
      {"with_bounds", "LIST", table, "Add a row for each of these oracles under each run.",
       [](Presentation& made, Values values) {
         made.spec.oracles =
             each_listed(values, [](std::string_view name) { return one_of(name, "oracle", names_of(oracles)); });
         made.spec.oracles.insert(made.spec.oracles.begin(), no_oracle);
       }},
      {"leaderboard", "NAME", table | report,
       "Add the entries and ranks of TSAR-2022 or MLSP 2024. NAME is official, or extended for TSAR's 51 metrics.",
       [](Presentation& made, Values values) {
         made.extended_leaderboard = one_of(values.front(), "leaderboard", {"official", "extended"}) == "extended";
         made.spec.quotes = made.spec.ranks = true;
       }},
      {"rank", "", table | report, "Add the rank that each run would have had at TSAR-2022 or MLSP 2024.",
       [](Presentation& made, Values values) { made.spec.ranks = flag(values) || made.spec.quotes; }}};
}

Keys layout_keys() {
  return {
      {"systems", "NAME=RUN", table | plot,
       "Show only these runs, in this order and under these names. May be repeated.", set_systems, true},
      {"rows", "FIELDS", table | plot,
       "The fields that label the rows, such as model,context. Default: those in which the runs differ",
       [](Presentation& made, Values values) { made.spec.rows = each_listed(values, Field::parse); }},
      {"columns", "FIELDS", table | plot, "The fields whose values become columns, such as dataset.",
       [](Presentation& made, Values values) { made.spec.columns = each_listed(values, Field::parse); }},
      {"group", "FIELDS", table, "The fields by which rows are grouped, or none.",
       [](Presentation& made, Values values) {
         made.spec.groups = lowercase(values.front()) == "none" ? Fields() : each_listed(values, Field::parse);
       }},
      {"order", "LIST", table | report,
       "Sort by these metrics or fields. A metric puts the highest first. Add :asc or :desc to choose the direction.",
       [](Presentation& made, Values values) { made.spec.order = each_listed(values, parse_ordering); }},
      {"top", "N", table | plot, "Keep only the N best runs on each dataset, and mark them as chosen on it.",
       [](Presentation& made, Values values) { made.spec.top = count(values, 1, 1e9); }},
      {"best", "", table | plot,
       "Where several runs fall in one place of the table, keep the best, and mark it as chosen on that data.",
       [](Presentation& made, Values values) { made.spec.best = flag(values); }},
      {"mean_over_seeds", "", table | plot | comparison, "Average the runs that differ only in a parameter named seed.",
       [](Presentation& made, Values values) { made.spec.over_seeds = flag(values); }},
      {"mean", "HOW", table | plot,
       "Add the mean over datasets: macro, where each counts equally, or pooled, where each instance does.",
       [](Presentation& made, Values values) {
         made.spec.mean =
             one_of(values.front(), "mean", {"macro", "pooled"}) == "macro" ? DataMean::macro : DataMean::pooled;
       }},
      {"second_best", "", table, "Underline the second best score.",
       [](Presentation& made, Values values) { made.spec.second_best = flag(values); }}};
}

Keys testing_keys() {
  constexpr unsigned tested = table | comparison | report;
  return {{"baseline", "RUN", table | report, "Mark the scores that differ significantly from this run's.",
           [](Presentation& made, Values values) { made.spec.baseline = values.front(); }},
          {"differences", "", table, "Give each score's difference from the baseline.",
           [](Presentation& made, Values values) { made.spec.differences = flag(values); }},
          {"ablation", "RUN", table,
           "Show each run's difference from this full system, and name each row after what it changes.",
           [](Presentation& made, Values values) {
             made.spec.baseline = values.front();
             made.spec.is_ablation = made.spec.differences = true;
           }},
          {"intervals", "", table, "Give each score's bootstrap interval.",
           [](Presentation& made, Values values) { made.spec.intervals = flag(values); }},
          {"test", "NAME", tested, "The paired test that decides: randomisation or bootstrap. Default: randomisation",
           [](Presentation& made, Values values) {
             const bool by_bootstrap =
                 one_of(values.front(), "test", {"randomisation", "randomization", "bootstrap"}) == "bootstrap";
             made.spec.testing.test = by_bootstrap ? PairedTest::bootstrap : PairedTest::randomisation;
           }},
          {"alpha", "P", tested | plot, "The significance level. Intervals have the confidence 1 - P. Default: 0.05",
           [](Presentation& made, Values values) {
             made.spec.testing.resampling.alpha =
                 checked<double>(values, {.default_value = 0.0, .least = 0.0001, .most = 0.5});
           }},
          {"resamples", "N", tested | plot, "How many resamples a test or an interval uses. Default: 10000",
           [](Presentation& made, Values values) { made.spec.testing.resampling.resamples = count(values, 100, 1e6); }},
          {"seed", "N", tested | plot, "The seed of the resamples. Default: 0",
           [](Presentation& made, Values values) { made.spec.testing.resampling.seed = count(values, 0, 1e15); }}};
}

Keys wording_keys() {
  return {
      {"label", "OLD=NEW", scored | reproduction,
       "Show a label, a field or a metric by another name. May be repeated. A value without = is the LaTeX float's "
       "label.",
       [](Presentation& made, Values values) {
         for (const std::string& text : values) add_label(made, text);
       },
       true},
      {"rounding", "HOW", scored, "How to round scores: floor, nearest or none. Default: as the dataset's scorer does",
       [](Presentation& made, Values values) {
         const std::vector<std::string> names{"floor", "nearest", "none"};
         const auto place = std::ranges::find(names, one_of(values.front(), "rounding", names)) - names.begin();
         made.spec.style.rounding = static_cast<Style::Rounding>(place);
         made.spec.style.is_rounding_chosen = true;
       }},
      {"digits", "N", scored,
       "The digits of each score. With 4, a score is .4959, or 49.59 as a percentage. Default: 4",
       [](Presentation& made, Values values) { made.spec.style.digits = static_cast<int>(count(values, 2, 10)); }},
      {"percent", "", scored, "Write scores as percentages.",
       [](Presentation& made, Values values) { made.spec.style.percent = flag(values); }}};
}

Keys choice_keys() {
  return {{"dev", "DATASET", choice, "Choose on this dataset, and score on the others.",
           [](Presentation& made, Values values) { made.method.development = values.front(); }},
          {"folds", "K", choice, "Score each of K folds with the settings that are best on the other folds.",
           [](Presentation& made, Values values) { made.method.folds = count(values, 2, 1000); }},
          {"seed", "N", choice, "The seed that divides the rows into folds. Default: 1",
           [](Presentation& made, Values values) { made.method.seed = count(values, 0, 1e15); }},
          {"by", "METRIC", choice,
           "The metric that the chosen settings maximise. Default: ACC@1, or the dataset's first metric",
           [](Presentation& made, Values values) { made.method.by = parse_metric(values.front()).name; }}};
}

void set_font(Presentation& made, Values values) {
  const auto is_plain = [](char32_t sign) { return is_letter(sign) || is_digit(sign) || sign == ' ' || sign == '-'; };
  if (!std::ranges::all_of(to_code_points(values.front()), is_plain))
    throw Error("expected the name of a font's family, such as DejaVu Serif, not '{}'", values.front());
  made.figure.font = values.front();
}

Keys page_keys() {
  return {{"caption", "TEXT", typeset,
           "Make the LaTeX a whole float with this caption. {suggested} in it stands for the caption that lexgrid "
           "suggests.",
           [](Presentation& made, Values values) { made.placing.caption = trim(values.front()); }},
          {"two_column", "", typeset, "Span both columns of a page.",
           [](Presentation& made, Values values) { made.placing.two_column = flag(values); }},
          {"width", "LENGTH", plot, "The picture's width, in cm, mm, in or pt. Default: 7.7cm, or 16cm for two columns",
           [](Presentation& made, Values values) { made.figure.width = length(values, 100, 2000); }},
          {"height", "LENGTH", plot, "The picture's height. Default: what the plot needs",
           [](Presentation& made, Values values) { made.figure.height = length(values, 30, 2000); }},
          {"font_size", "POINTS", plot, "The size of the text. Default: 7, or 8 for two columns",
           [](Presentation& made, Values values) {
             const std::string& text = values.front();
             const std::string points = text.ends_with("pt") ? text.substr(0, text.size() - 2) : text;
             made.figure.font_size = checked<double>({&points, 1}, {.default_value = 0.0, .least = 4, .most = 48});
           }},
          {"font", "NAME", plot, "The family of an installed font. Default: DejaVu Sans", set_font}};
}

}  // namespace

const std::vector<PresentationKey>& presentation_keys() {
  static const Keys keys = [] {
    Keys all;
    for (const Keys& part : {selection_keys(), content_keys(), layout_keys(), testing_keys(), choice_keys(),
                             wording_keys(), page_keys()}) {
      all.insert(all.end(), part.begin(), part.end());
    }
    return all;
  }();
  return keys;
}

}  // namespace lexgrid
