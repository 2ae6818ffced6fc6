#include "strategies/context/prompt_writer.h"

#include <algorithm>
#include <map>
#include <span>

#include <fmt/ranges.h>

#include "core/cache/digest.h"
#include "core/error.h"
#include "core/overlap.h"
#include "core/text.h"
#include "strategies/context/prompt_template.h"

namespace lexgrid {
namespace {

/// A text with the ranges of it that a template wrote. See Prompt::Markup.
struct MarkedText {
  std::string text;
  std::vector<Span> markup;

  void add(std::string_view more, std::span<const Span> its_markup = {}) {
    for (const auto [begin, end] : its_markup) markup.push_back({text.size() + begin, text.size() + end});
    text += more;
  }

  /// For a template without a slot.
  void add_filled(const std::string& plain_template, const Instance& instance) {
    const Prompt filled = fill_masked_template(plain_template + "{mask}", instance);
    add(filled.before_slot, filled.markup.before_slot);
  }
};

/// An example's place depends on itself and the seed alone, so other rows may come and go without moving it.
std::vector<WorkedExample> in_seeded_order(std::span<const WorkedExample> examples, std::size_t seed) {
  std::map<std::string, const WorkedExample*> by_digest;
  for (const WorkedExample& example : examples)
    by_digest.emplace(
        KeyBuilder("example").add(seed).add(example.instance.sentence).add(example.instance.target).finish(), &example);
  std::vector<WorkedExample> ordered;
  ordered.reserve(by_digest.size());
  for (const auto& [digest, example] : by_digest) ordered.push_back(*example);
  return ordered;
}

void check_plain_template(const std::string& text) {
  check_template(text);
}

}  // namespace

std::vector<ParameterSpec> PromptWriter::parameters() {
  std::vector<ParameterSpec> specs{
      template_parameter("text", ""),
      window_parameter(),
      {.name = "preamble",
       .default_value = std::string(),
       .help = "Text that opens the prompt, such as an instruction.",
       .check_text = check_plain_template},
      {.name = "examples",
       .default_value = Resource{},
       .help = "The dataset that worked examples come from. No example has a sentence that is being scored.",
       .resource = {.kind = ResourceSpec::Kind::examples}},
      {.name = "shots", .default_value = 3, .help = "How many examples to show.", .most = 100},
      {.name = "seed", .default_value = 1, .help = "The seed that chooses the examples."},
      {.name = "answers",
       .default_value = 3,
       .help = "How many of its commonest gold words fill an example's slot.",
       .least = 1,
       .most = 100},
      {.name = "example_end",
       .default_value = std::string("\n\n"),
       .help = "The text after each example.",
       .check_text = check_plain_template}};
  for (ParameterSpec& spec : specs) spec.is_off_by_default = !spec.required;
  return specs;
}

PromptWriter::PromptWriter(const Parameters& parameters)
    : text_(parameters.get<std::string>("text")),
      preamble_(parameters.get<std::string>("preamble")),
      example_end_(parameters.get<std::string>("example_end")),
      shots_(parameters.count("shots")),
      answers_(parameters.count("answers")),
      window_(parameters.count("window")) {
  const auto& source = parameters.get<Resource>("examples");
  KeyBuilder key("prompts");
  key.add(text_).add(preamble_).add(example_end_).add(shots_).add(answers_).add(window_);
  key_ = key.add(source.digest).add(parameters.count("seed")).finish();
  if (source.examples) examples_ = in_seeded_order(*source.examples, parameters.count("seed"));
}

void PromptWriter::check(const Parameters& parameters) {
  const auto& source = parameters.get<Resource>("examples");
  if (const std::size_t rows = source.examples ? in_seeded_order(*source.examples, 0).size() : 0;
      source.examples && rows < parameters.count("shots"))
    throw Error("{} has {}, and 'shots' asks for {}", source.name, counted(rows, "usable row"),
                parameters.count("shots"));
  if (!source.name.empty()) return;
  for (const ParameterSpec& spec : PromptWriter::parameters()) {
    const bool is_for_examples =
        spec.name == "shots" || spec.name == "seed" || spec.name == "answers" || spec.name == "example_end";
    if (is_for_examples && !parameters.is_default(spec))
      throw Error("'{}' has no effect without 'examples'", spec.name);
  }
}

Prompt PromptWriter::prompt(const Instance& instance) const {
  const Instance shown = within_window(instance, window_);
  MarkedText start;
  start.add_filled(preamble_, shown);
  SentenceSet own;
  if (!examples_.empty()) own.add({&instance, 1});
  std::size_t shots = 0;
  for (auto example = examples_.begin(); example != examples_.end() && shots < shots_; ++example) {
    if (own.has(example->instance)) continue;
    ++shots;
    const Instance solved = within_window(example->instance, window_);
    const Prompt filled = fill_masked_template(text_, solved);
    if (!filled.context.empty()) start.add(filled.context.front() + ' ', filled.markup.context);
    start.add(filled.before_slot, filled.markup.before_slot);
    start.add(fmt::to_string(
        fmt::join(std::span(example->answers).first(std::min(answers_, example->answers.size())), ", ")));
    start.add(filled.after_slot, filled.markup.after_slot);
    start.add_filled(example_end_, solved);
  }

  Prompt prompt = fill_masked_template(text_, shown);
  std::string& first_text = prompt.context.empty() ? prompt.before_slot : prompt.context.front();
  std::vector<Span>& first_markup = prompt.context.empty() ? prompt.markup.before_slot : prompt.markup.context;
  start.add(first_text, first_markup);
  first_text = std::move(start.text);
  first_markup = std::move(start.markup);
  return prompt;
}

}  // namespace lexgrid
