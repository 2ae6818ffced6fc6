#include "results/tables/breakdown.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/error.h"
#include "results/selection/system_labels.h"

namespace lexgrid {
namespace {

/// The system with its scores on one class alone. `seeds` has each of its runs' judgements.
ScoredSystem on_class(ScoredSystem system, std::span<const std::vector<Judgement>> seeds, const Facet& facet,
                      std::size_t place, std::span<const Metric> metrics) {
  std::vector<std::vector<double>> scores;
  for (const std::vector<Judgement>& all : seeds) {
    std::vector<Judgement> judgements;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (facet.places.at(i) == place) judgements.push_back(all[i]);
    }
    std::vector<double>& own = scores.emplace_back();
    for (const Metric& metric : metrics) own.push_back(mean_score(metric, judgements));
  }
  system.set_scores(scores);
  return system;
}

}  // namespace

Facet facet_by_edges(std::string name, std::string note, std::span<const double> values, std::span<const double> edges,
                     std::string_view unit) {
  Facet facet{std::move(name), std::move(note), {fmt::format("below {}{}", edges.front(), unit)}};
  for (std::size_t i = 1; i < edges.size(); ++i)
    facet.classes.push_back(fmt::format("{0}{2} to below {1}{2}", edges[i - 1], edges[i], unit));
  facet.classes.push_back(fmt::format("{}{} or more", edges.back(), unit));
  for (const double value : values)
    facet.places.push_back(static_cast<std::size_t>(std::ranges::upper_bound(edges, value) - edges.begin()));
  return facet;
}

Facet agreement_facet(const Dataset& dataset) {
  std::vector<double> shares;
  for (const Gold& gold : dataset.gold) {
    std::size_t votes = 0;
    for (const GoldWord& word : gold.words()) votes += word.votes;
    shares.push_back(static_cast<double>(100 * gold.most_votes()) /
                     static_cast<double>(std::max<std::size_t>(votes, 1)));
  }
  constexpr std::array edges{25.0, 35.0, 50.0};
  return facet_by_edges("agreement",
                        "Agreement is the first gold word's share of the votes for words other than the target.",
                        shares, edges, "%");
}

Facet pieces_facet(const RunReader& reader, std::span<const ScoredSystem> systems) {
  constexpr std::size_t longest = 4;
  for (const ScoredSystem& system : systems) {
    const std::vector<Generation> passes = reader.generations(system.run());
    for (std::size_t i = 0; i < passes.size(); ++i) {
      if (std::ranges::none_of(passes[i].proposals, &Proposal::target_pieces)) continue;
      Facet facet{
          "pieces",
          fmt::format("Pieces are the target's tokens in its sentence, for {}.", system.run().generator_labels().at(i)),
          {"not in its sentence", "1", "2", "3", "4 or more"}};
      for (const Proposal& proposal : passes[i].proposals)
        facet.places.push_back(std::min(proposal.target_pieces, longest));
      return facet;
    }
  }
  throw Error("none of these runs has a model, so none has pieces; name one that does beside them");
}

Sheet break_down(const RunReader& reader, std::span<const ScoredSystem> systems, const Facet& facet,
                 const TableSpec& spec) {
  const Style& style = spec.style;
  Sheet sheet{fmt::format("By {}, on {}", facet.name, describe_data(systems.front().run())),
              describe_shared(systems, {}, seed_fields(), style.names),
              {{style.names.heading(facet.name)}, {style.names.heading("instances"), "", true}}};
  std::ranges::move(style.columns(spec.metrics), std::back_inserter(sheet.columns));
  const std::vector<std::string> labels = system_labels(systems, style.names);
  for (std::size_t i = 0; i < systems.size(); ++i) {
    std::vector<std::vector<Judgement>> seeds;
    std::vector<std::string> ids;
    for (const StoredRun* run : systems[i].runs) {
      seeds.push_back(reader.judgements(*run, no_oracle));
      ids.push_back(run->id);
    }
    for (std::size_t place = 0; place < facet.classes.size(); ++place) {
      const auto size = std::ranges::count(facet.places, place);
      if (size == 0) continue;
      const ScoredSystem part = on_class(systems[i], seeds, facet, place, spec.metrics);
      SheetRow row{{{style.names.of(facet.classes[place])}, {std::to_string(size)}}, labels[i], part.caveats, ids};
      for (std::size_t metric = 0; metric < spec.metrics.size(); ++metric)
        row.entries.push_back(style.entry(part, metric));
      sheet.rows.push_back(std::move(row));
    }
  }
  sheet.notes = {facet.note, style.legend(sheet.columns)};
  sheet.print = {"By " + facet.name,
                 {fmt::format("Scores by class of instance on {}.", cite_data(systems.front().run(), style.names)),
                  facet.note, style.legend(sheet.columns)}};
  sheet.signature = style.signature(systems);
  return sheet;
}

}  // namespace lexgrid
