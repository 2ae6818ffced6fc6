#include "lexicon/vectors/neighbours.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/error.h"
#include "core/text.h"
#include "models/backend_loader.h"

namespace lexgrid {
namespace {

/// Scales the vector to length 1, and returns its former length. A vector of zeros stays as it is.
float normalize(std::span<float> vector) {
  const float length = std::sqrt(std::transform_reduce(vector.begin(), vector.end(), vector.begin(), 0.0F));
  if (length == 0) return 0;
  for (float& value : vector) value /= length;
  return length;
}

/// Keeps the nearest words that have been found so far for one query.
class Search {
 public:
  /// Writes the query's own unit vector into `direction`.
  Search(const WordVectors& vectors, const NeighbourQuery& query, std::size_t count, std::span<float> direction) {
    for (const std::string& word : query) {
      std::vector<float> vector = vectors.vector_of(word);
      normalize(vector);
      std::ranges::transform(direction, vector, direction.begin(), std::plus{});
      if (const auto row = vectors.row_of(word); row && !vectors.borrows_row(word)) excluded_.push_back(*row);
    }
    count_ = normalize(direction) > 0 ? count : 0;
    if (count_ == 0) threshold_ = INFINITY;
  }

  void offer(std::size_t first_row, std::span<const float> cosines) {
    for (std::size_t i = 0; i < cosines.size(); ++i) {
      if (cosines[i] > threshold_) admit({first_row + i, cosines[i]});
    }
  }

  std::vector<Neighbour> best() && { return std::move(best_); }

 private:
  void admit(Neighbour neighbour) {
    if (std::ranges::find(excluded_, neighbour.row) != excluded_.end()) return;
    best_.insert(std::ranges::upper_bound(best_, neighbour.cosine, std::greater{}, &Neighbour::cosine), neighbour);
    if (best_.size() < count_) return;
    best_.resize(count_);
    threshold_ = best_.back().cosine;
  }

  std::size_t count_ = 0;
  std::vector<std::size_t> excluded_;
  std::vector<Neighbour> best_;
  /// A word enters `best_` only if its cosine exceeds this.
  float threshold_ = -INFINITY;
};

}  // namespace

std::vector<std::vector<Neighbour>> nearest_words(const WordVectors& vectors, std::span<const NeighbourQuery> queries,
                                                  std::size_t count, const std::function<void(std::size_t)>& progress) {
  if (queries.empty()) return {};
  const std::size_t width = vectors.width();
  std::vector<float> directions(queries.size() * width);
  std::vector<Search> searches;
  searches.reserve(queries.size());
  for (const NeighbourQuery& query : queries) {
    searches.emplace_back(vectors, query, count, std::span(directions).subspan(searches.size() * width, width));
  }

  const Backend& backend = load_backend();
  constexpr std::size_t cosines_at_once = std::size_t{1} << 21U;
  const std::size_t block_rows = std::clamp<std::size_t>(cosines_at_once / queries.size(), 64, 4096);
  std::vector<float> block;
  std::vector<float> cosines;
  for (std::size_t first = 0; first < vectors.size(); first += block_rows) {
    const std::size_t rows = std::min(block_rows, vectors.size() - first);
    block.resize(rows * width);
    cosines.resize(rows * queries.size());
    backend.for_each(rows, [&](std::size_t row) {
      const auto vector = std::span(block).subspan(row * width, width);
      vectors.copy_row(first + row, vector);
      if (!std::isfinite(normalize(vector))) {
        throw Error("the vector of '{}' is not finite; the model is damaged", repair_utf8(vectors.word(first + row)));
      }
    });
    backend.dot_products(directions, block, width, cosines);
    backend.for_each(searches.size(), [&](std::size_t query) {
      searches[query].offer(first, std::span(cosines).subspan(query * rows, rows));
    });
    if (progress) progress(first + rows);
  }

  std::vector<std::vector<Neighbour>> found;
  found.reserve(searches.size());
  for (Search& search : searches) found.push_back(std::move(search).best());
  return found;
}

}  // namespace lexgrid
