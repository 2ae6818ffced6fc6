#include "harness/config/search.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include <boost/random/sobol.hpp>

#include "core/cache/digest.h"
#include "core/text.h"
#include "harness/config/document.h"
#include "harness/config/sweep.h"

namespace lexgrid {
namespace {

constexpr std::size_t max_dimensions = 100;
constexpr std::size_t max_choices = 1000;

/// The list of a range or a choice, or null for any other node.
const Node* drawn_list(const Node& node) {
  if (node.kind != Node::Kind::mapping || node.children.size() != 1) return nullptr;
  const std::string& key = node.children.front().key;
  return key == "range" || key == "log_range" || key == "choice" ? node.children.data() : nullptr;
}

/// Visits them in the order written, with those within a choice after it.
void for_each_drawn(const Node& node, const std::function<void(const Node& list)>& visit) {
  if (const Node* list = drawn_list(node)) visit(*list);
  for (const Node& child : node.children) for_each_drawn(child, visit);
}

std::pair<double, double> ends_of(const Node& list) {
  const auto end = [&](std::size_t place) {
    const bool is_pair = list.kind == Node::Kind::list && list.children.size() == 2;
    return is_pair ? parse_number<double>(list.children[place].text).value_or(NAN) : NAN;
  };
  if (!(end(0) < end(1)) || !std::isfinite(end(1) - end(0)))
    throw Error(list.location, "a {0} is two numbers, the lower first, as in {{{0}: [0.1, 10]}}", list.key);
  if (list.key == "log_range" && end(0) <= 0) throw Error(list.location, "a log_range must start above 0");
  return {end(0), end(1)};
}

void draw_number(const Node& list, double share, Node& value) {
  const auto [low, high] = ends_of(list);
  const auto between = [&](double first, double last) {
    return list.key == "range" ? std::lerp(first, last, share) : first * std::pow(last / first, share);
  };
  // Four digits of the range's width keep labels short, and hide the last bits, in which machines' powers differ.
  const double drawn = between(low, high);
  const double scale = list.key == "range" ? high - low : drawn;
  const int decimals = std::clamp(3 - static_cast<int>(std::floor(std::log10(scale))), 0, 300);
  const double rounded = parse_number<double>(fmt::format("{:.{}f}", drawn, decimals)).value_or(drawn);
  value.text = fmt::to_string(std::clamp(share == 0 ? low : rounded, low, high) + 0.0);
  const bool whole_ends = low == std::floor(low) && high == std::floor(high);
  value.whole_text =
      whole_ends ? fmt::format("{:.0f}", std::min(high, std::floor(between(low, high + 1)))) : value.text;
}

using Share = std::function<double(std::size_t dimension, const Node& list)>;

/// Every range has its own dimension, even in a choice that is not taken.
void draw(Node& node, std::size_t& dimension, const Share& share_for) {
  const double share = drawn_list(node) == nullptr ? 0 : share_for(dimension++, *drawn_list(node));
  const bool is_drawn = drawn_list(node) != nullptr;
  for (Node& child : node.children) draw(child, dimension, share_for);
  if (!is_drawn) return;
  const Node& list = node.children.front();
  Node value{.kind = Node::Kind::scalar, .location = node.location, .folder = node.folder};
  if (list.key == "choice") {
    const auto choices = list.alternatives("a choice");
    value =
        choices[std::min(choices.size() - 1, static_cast<std::size_t>(share * static_cast<double>(choices.size())))];
    // A list among the choices of an axis is one chain.
    if (value.kind == Node::Kind::list && takes_chains(node.key))
      value = {.kind = Node::Kind::list, .children = {value}, .location = node.location};
  } else {
    draw_number(list, share, value);
  }
  value.key = node.key;
  node = std::move(value);
}

Node drawn(Node grids, const Share& share_for) {
  std::size_t dimension = 0;
  draw(grids, dimension, share_for);
  return grids;
}

std::uint64_t lot(std::uint64_t seed, std::size_t dimension, std::size_t draw) {
  return KeyBuilder("search").add(seed).add(dimension).add(draw).number();
}

}  // namespace

const std::vector<ParameterSpec>& search_parameters() {
  static const std::vector<ParameterSpec> specs{{.name = "budget",
                                                 .default_value = 0,
                                                 .help = "The number of trials.",
                                                 .least = 1,
                                                 .most = max_cells,
                                                 .required = true},
                                                {"method",
                                                 std::string("sobol"),
                                                 "How trials are drawn. Sobol's sequence covers the space evenly.",
                                                 {"sobol", "random"}},
                                                {"seed", 1, "The seed of the trials."}};
  return specs;
}

Search::Search(const Node& document) : grids_{.kind = Node::Kind::mapping, .location = document.location} {
  for (const char* key : {"grid", "paired"}) {
    if (const Node* given = document.find(key)) grids_.children.push_back(*given);
  }
  const Node* search = document.find("search");
  for_each_drawn(grids_, [&](const Node& list) {
    if (search == nullptr) throw Error(list.location, "a {} needs a budget, as in 'search: {{budget: 50}}'", list.key);
    if (++dimensions_ > max_dimensions) throw Error(list.location, "a search draws at most {} values", max_dimensions);
    if (list.children.size() > max_choices) throw Error(list.location, "a choice has at most {} values", max_choices);
    most_choices_ = std::max(most_choices_, list.children.size());
  });
  if (search == nullptr) return;

  for (const Node& entry : search->entries("search")) entry.scalar(entry.key);
  const Parameters given = sweep(*search, "search", search_parameters()).front();
  budget_ = given.count("budget");
  seed_ = given.count("seed");
  sobol_ = given.get<std::string>("method") == "sobol";
  if (budget_ == 0) throw Error(search->location, "search needs a 'budget': the number of trials");
  // `--set` may have fixed every value.
  if (dimensions_ == 0 && grids_.find("grid") != nullptr &&
      std::ranges::none_of(grids_.find("grid")->children, [](const Node& axis) { return axis.location.line == 0; })) {
    throw Error(search->location,
                "search has nothing to draw; give a value as {{range: [0, 4]}}, a log_range or a choice");
  }
  if (dimensions_ == 0) budget_ = 1;
  if (!sobol_ || dimensions_ == 0) return;
  // Boost leaves out the origin, without which the first 2ⁿ points would not be evenly spread.
  sobol_points_.resize(budget_ * dimensions_);
  boost::random::sobol(dimensions_)
      .generate(sobol_points_.begin() + static_cast<std::ptrdiff_t>(dimensions_), sobol_points_.end());
  // The seed flips the same bits of all points, which keeps their spread.
  for (std::size_t dimension = 0; dimension < dimensions_; ++dimension) {
    const std::uint64_t flips = lot(seed_, dimension, 0);
    for (std::size_t place = dimension; place < sobol_points_.size(); place += dimensions_)
      sobol_points_[place] ^= flips;
  }
}

std::vector<double> Search::point(std::size_t number) const {
  std::vector<double> shares;
  for (std::size_t dimension = 0; dimension < dimensions_; ++dimension) {
    const std::uint64_t bits =
        sobol_ ? sobol_points_[number * dimensions_ + dimension] : lot(seed_, dimension, number + 1);
    shares.push_back(std::ldexp(static_cast<double>(bits >> 11U), -53));
  }
  return shares;
}

Node Search::trial(std::size_t number) const {
  return drawn(grids_,
               [shares = point(number)](std::size_t dimension, const Node& /*list*/) { return shares[dimension]; });
}

std::vector<Node> Search::extremes() const {
  std::vector<Node> grids;
  for (std::size_t turn = 0; dimensions_ > 0 && turn < 2 * most_choices_; ++turn) {
    grids.push_back(drawn(grids_, [&](std::size_t /*dimension*/, const Node& list) {
      const std::size_t choice = turn / 2;
      return list.key == "choice"
                 ? (static_cast<double>(choice) + 0.5) / static_cast<double>(list.alternatives("a choice").size())
                 : static_cast<double>(turn % 2);
    }));
  }
  return grids;
}

}  // namespace lexgrid
