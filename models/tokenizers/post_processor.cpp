#include "models/tokenizers/post_processor.h"

#include <algorithm>
#include <string>

#include "core/error.h"
#include "models/tokenizers/steps.h"

namespace lexgrid {
namespace {

using nlohmann::json;

/// The step that adds tokens, or null. ByteLevel only adjusts offsets.
json adding_step(const json& post_processor) {
  json found;
  for (const json& step : steps_of(post_processor, "processors")) {
    const std::string type = step.at("type");
    if (type == "ByteLevel") continue;
    if (type != "TemplateProcessing" && type != "BertProcessing" && type != "RobertaProcessing")
      throw Error("the post-processor '{}' is not supported", type);
    if (!found.is_null()) throw Error("two post-processors that both add tokens are not supported");
    found = step;
  }
  return found;
}

json template_ids(const json& processor, const json& item) {
  return processor.at("special_tokens").at(item.at("SpecialToken").at("id").get<std::string>()).at("ids");
}

Frame frame_from_template(const json& processor) {
  const auto id_of = [&](const json& item) { return template_ids(processor, item).at(0).get<TokenId>(); };
  const json& single = processor.at("single");
  const json& pair = processor.at("pair");
  // XLNet's special tokens both follow the text. Its prompts go without them, so any frame will do.
  if (single.size() == 3 && single.at(0).contains("Sequence"))
    return {id_of(single.at(2)), id_of(single.at(1)), {id_of(single.at(1))}};
  if (single.size() != 3 || pair.size() < 4) throw Error("its template must have one special token at each end");
  Frame frame{id_of(single.at(0)), id_of(single.at(2)), {}, pair.at(pair.size() - 2).at("Sequence").at("type_id") == 1};
  for (std::size_t i = 2; i + 2 < pair.size(); ++i) frame.between.push_back(id_of(pair.at(i)));
  return frame;
}

}  // namespace

Frame read_frame(const json& post_processor) {
  const json step = adding_step(post_processor);
  if (step.is_null()) throw Error("it puts no special tokens around a text, as a masked model's tokenizer does");
  if (step.at("type") == "TemplateProcessing") return frame_from_template(step);
  const TokenId opening = step.at("cls").at(1);
  const TokenId closing = step.at("sep").at(1);
  if (step.at("type") == "BertProcessing") return {opening, closing, {closing}, true};
  return {opening, closing, {closing, closing}, false};
}

std::vector<TokenId> read_opening(const json& post_processor) {
  const json step = adding_step(post_processor);
  if (step.is_null()) return {};
  if (step.at("type") != "TemplateProcessing") return {step.at("cls").at(1).get<TokenId>()};
  std::vector<TokenId> opening;
  for (const json& item : step.at("single")) {
    if (item.contains("Sequence")) break;
    for (const json& id : template_ids(step, item)) opening.push_back(id);
  }
  return opening;
}

json template_processor(const std::vector<TokenId>& before, const std::vector<TokenId>& after) {
  json processor{{"type", "TemplateProcessing"}, {"pair", json::array()}};
  const auto append = [&](TokenId id) {
    const std::string name = std::to_string(id);
    processor["single"].emplace_back()["SpecialToken"]["id"] = name;
    processor["special_tokens"][name]["ids"][0] = id;
  };
  std::ranges::for_each(before, append);
  processor["single"].emplace_back()["Sequence"]["id"] = "A";
  std::ranges::for_each(after, append);
  return processor;
}

json framing_processor(const char* type, TokenId opening, TokenId closing) {
  return {{"type", type}, {"cls", json::array({"", opening})}, {"sep", json::array({"", closing})}};
}

}  // namespace lexgrid
