#include "models/tagger.h"

#include <algorithm>
#include <numeric>

#include <nlohmann/json.hpp>

namespace lexgrid {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TaggerHead, encoder_digest, encoder_name, first_layer, last_layer, tags, attributes,
                                   weights)

WordTag TaggerHead::tag(std::span<const float> states) const {
  std::vector<float> attribute_scores;
  for (auto rest = std::span(weights); rest.size() > states.size(); rest = rest.subspan(states.size() + 1)) {
    attribute_scores.push_back(std::transform_reduce(states.begin(), states.end(), rest.begin(), rest[states.size()]));
  }
  std::vector<float> scores(tags.size());
  for (std::size_t i = 0; i < tags.size(); ++i) {
    for (const std::size_t attribute : attributes.at(i)) scores[i] += attribute_scores.at(attribute);
  }
  return WordTag::from_text(tags.at(static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin())));
}

std::string TaggerHead::encode() const {
  std::string bytes;
  nlohmann::json::to_msgpack(*this, bytes);
  return bytes;
}

TaggerHead TaggerHead::decode(std::string_view bytes) {
  return nlohmann::json::from_msgpack(bytes);
}

}  // namespace lexgrid
