#pragma once

#include <functional>

#include "lexicon/vectors/word_vectors.h"

namespace lexgrid {

struct Neighbour {
  std::size_t row = 0;
  float cosine = 0;
};

/// The words whose unit vectors are averaged into a query. They are left out of its neighbours.
using NeighbourQuery = std::vector<std::string>;

/// Returns the `count` nearest words to each query by cosine, in one pass over the vocabulary and with little memory
/// beside it. Ties go to the earlier row. A query of unknown words alone has no neighbours.
std::vector<std::vector<Neighbour>> nearest_words(const WordVectors& vectors, std::span<const NeighbourQuery> queries,
                                                  std::size_t count,
                                                  const std::function<void(std::size_t rows_done)>& progress = {});

}  // namespace lexgrid
