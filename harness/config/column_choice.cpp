#include "harness/config/column_choice.h"

#include <algorithm>

#include "core/text.h"
#include "harness/config/keys.h"

namespace lexgrid {

ColumnChoice parse_columns(const Node& mapping) {
  mapping.entries("columns", column_keys().names);
  const auto one = [&](const char* key) { return mapping.find(key) == nullptr ? "" : mapping.find(key)->scalar(key); };
  const auto several = [&](const char* key) {
    std::vector<std::string> names;
    if (const Node* given = mapping.find(key)) {
      for (const Node& item : given->alternatives(key))
        std::ranges::move(split_list(item.scalar(key), '+'), std::back_inserter(names));
    }
    return names;
  };
  return {one("sentence"),   one("target"), one("offset"), several("words"),
          several("ignore"), one("split"),  one("sheet")};
}

ColumnChoice parse_columns_flag(const std::string& text) {
  Node mapping{.location = {"columns"}};
  Node* last = nullptr;
  for (const std::string_view part : split(text, ',')) {
    const std::size_t equals = part.find('=');
    if (equals != std::string_view::npos) {
      last = &mapping[lowercase(trim(part.substr(0, equals)))];
      last->kind = Node::Kind::scalar;
      last->text = trim(part.substr(equals + 1));
    } else if (last != nullptr) {
      // A comma with no key after it belongs to the value.
      last->text += (last->key == "words" || last->key == "ignore" ? '+' : ',') + std::string(part);
    } else {
      throw Error(mapping.location, "write them as in sentence=3,target=4,words=6-, not '{}'", text);
    }
  }
  return parse_columns(mapping);
}

}  // namespace lexgrid
