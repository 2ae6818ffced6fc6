#include <cstdio>
#include <iostream>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include "core/language.h"
#include "core/text.h"
#include "datasets/target.h"
#include "harness/cli/command.h"
#include "harness/cli/compute_options.h"
#include "harness/config/column_choice.h"
#include "harness/config/document.h"
#include "harness/plan/planner.h"
#include "harness/run/loaded_system.h"
#include "harness/run/outcome.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;

Experiment chosen_system(const Arguments& arguments) {
  const std::string language = arguments.has("language") ? language_option(arguments) : "en";
  const fs::path file = find_experiment(arguments.has("system") ? arguments.text("system") : "best/" + language);
  if (!arguments.has("system") && !fs::exists(file))
    throw UsageError("there is a best system for en, es and pt; for '{}', name one with --system", language);
  Experiment experiment = load_experiment(file, arguments.texts("set"));
  if (experiment.cells.size() > 1)
    throw UsageError("{} has {} cells, but a system is one", file.string(), experiment.cells.size());
  return experiment;
}

void check_one_source(const Arguments& arguments) {
  if (arguments.operands.size() == 1) throw UsageError("give a SENTENCE and its WORD, or a file of rows with --input");
  const std::array given{!arguments.operands.empty(), arguments.has("input"), arguments.has("stream")};
  const auto sources = std::ranges::count(given, true);
  if (sources > 1) throw UsageError("give only one of SENTENCE WORD, --input and --stream");
  if (arguments.has("encoding") && arguments.has("stream"))
    throw UsageError("--stream reads UTF-8 alone; convert the rows, or leave out --stream");
  if (sources == 0 && isatty(STDIN_FILENO) != 0)
    throw UsageError("give a SENTENCE and its WORD, a file of rows with --input, or rows on standard input");
}

/// A program that waits for this line must get it now, even through a pipe.
void print_line_now(const std::string& line) {
  fmt::print("{}\n", line);
  if (std::fflush(stdout) != 0) throw Error("cannot write to standard output");
}

void print_json_now(const nlohmann::ordered_json& value) {
  print_line_now(value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

nlohmann::ordered_json described(const Instance& instance, const std::vector<std::string>& words) {
  return {{"sentence", instance.sentence}, {"target", instance.target}, {"words", words}};
}

class Simplifier {
 public:
  Simplifier(const Arguments& arguments, Reporter& reporter)
      : arguments_(arguments),
        reporter_(reporter),
        count_(arguments.count("count")),
        experiment_(chosen_system(arguments)),
        runtime_(make_runtime(arguments, reporter)) {
    format_.language =
        arguments.has("language") ? language_option(arguments) : experiment_.cells.front().dataset->format.language;
    format_.flag_prefix = "--";
    if (arguments.has("encoding")) format_.encoding = arguments.text("encoding");
    if (arguments.has("columns")) format_.columns = parse_columns_flag(arguments.text("columns"));
  }

  void answer_operands() {
    const auto operand = [&](std::size_t place) { return compose(trim(repair_utf8(arguments_.operands[place]))); };
    Instance instance{format_.language, operand(0), operand(1)};
    instance.span = find_target(instance);
    if (!instance.span)
      throw UsageError("'{}' is not in the sentence; put the sentence first, in quotes", abbreviate(instance.target));
    print_answers({instance});
  }

  void answer_file(const std::string& name) {
    print_answers(instances_in(read_dataset(name == "-" ? "/dev/stdin" : name, format_, reporter_), name));
  }

  /// Returns whether every line could be read. A line that cannot still gets a line of output, so the two stay in step.
  bool answer_stream() {
    bool all_were_rows = true;
    std::size_t number = 0;
    for (std::string line; std::getline(std::cin, line);) {
      const auto list = nlohmann::json::parse(line, nullptr, false);
      const bool is_batch = list.is_array() && arguments_.has("json");
      const Outcome<std::vector<Instance>> rows(
          [&] { return is_batch ? instances_in_batch(list) : instances_on_line(line, ++number); });
      if (const auto& error = rows.error()) {
        all_were_rows = false;
        reporter_.warn(*error);
        arguments_.has("json") ? print_json_now({{"error", *error}}) : print_line_now("");
      } else {
        is_batch ? answer_batch(rows.value()) : print_answers(rows.value());
      }
    }
    return all_were_rows;
  }

 private:
  std::vector<Instance> instances_on_line(const std::string& line, std::size_t number) const {
    const std::string name = fmt::format("row {}", number);
    return instances_in(parse_dataset(repair_utf8(line), name, format_, reporter_), name);
  }

  /// Each row is read by itself, so that a repeated one is answered twice.
  std::vector<Instance> instances_in_batch(const nlohmann::json& rows) const {
    std::vector<Instance> instances;
    instances.reserve(rows.size());
    for (const nlohmann::json& row : rows) {
      if (!row.is_object() || !std::ranges::all_of(row, &nlohmann::json::is_primitive))
        throw Error(R"(each row of a list is written as {{"sentence": "...", "target": "..."}})");
      instances.push_back(instances_on_line(row.dump(), instances.size() + 1).front());
      const nlohmann::json language = row.value("language", nlohmann::json());
      if (language.is_string() && language_code(language.get<std::string>()) != format_.language) {
        throw Error("row {} has the language {}, but the system was loaded for {}", instances.size(),
                    language.get<std::string>(), format_.language);
      }
    }
    return instances;
  }

  void answer_batch(const std::vector<Instance>& instances) {
    auto answers = nlohmann::ordered_json::array();
    if (!instances.empty())
      answer(instances,
             [&](const Instance& instance, const auto& words) { answers.push_back(described(instance, words)); });
    print_json_now(answers);
  }

  void print_answers(const std::vector<Instance>& instances) {
    answer(instances,
           [&](const Instance& instance, std::vector<std::string> words) { print(instance, std::move(words)); });
  }

  std::vector<Instance> instances_in(Dataset rows, const std::string& name) const {
    rows.gold.clear();
    rows.compose_accents();
    check_runnable(rows, name, reporter_);
    return std::move(rows.instances);
  }

  /// The first call plans the system for its instances, and loads it.
  void answer(const std::vector<Instance>& instances, const LoadedSystem::Visit& visit) {
    std::span asked(instances);
    if (!system_) {
      plan_ = make_plan_for(instances, experiment_, reporter_);
      system_ = std::make_unique<LoadedSystem>(plan_, runtime_);
      asked = plan_.cells.front().dataset->data.instances;
    }
    std::size_t done = 0;
    const auto models = arguments_.has("stream") ? LoadedSystem::Models::keep : LoadedSystem::Models::free_early;
    system_->answer(asked, models, [&](const Instance& instance, std::vector<std::string> words) {
      words.resize(std::min(words.size(), count_));
      visit(instance, std::move(words));
      if (asked.size() > 1 && isatty(STDOUT_FILENO) == 0) reporter_.progress("simplifying", ++done, asked.size());
    });
  }

  void print(const Instance& instance, std::vector<std::string> words) const {
    if (arguments_.has("json")) return print_json_now(described(instance, words));
    if (!arguments_.operands.empty()) return print_line_now(fmt::to_string(fmt::join(words, "\n")));
    words.insert(words.begin(), {instance.sentence, instance.target});
    print_line_now(fmt::to_string(fmt::join(words, "\t")));
  }

  const Arguments& arguments_;
  Reporter& reporter_;
  std::size_t count_;
  Experiment experiment_;
  DatasetFormat format_;
  Plan plan_;
  Runtime runtime_;
  std::unique_ptr<LoadedSystem> system_;
};

int simplify(const Arguments& arguments, Reporter& reporter) {
  check_one_source(arguments);
  Simplifier simplifier(arguments, reporter);
  if (arguments.has("stream")) return simplifier.answer_stream() ? 0 : 1;
  if (arguments.operands.empty()) {
    simplifier.answer_file(arguments.has("input") ? arguments.text("input") : "-");
  } else {
    simplifier.answer_operands();
  }
  return 0;
}

}  // namespace

Command simplify_command() {
  return {
      .name = "simplify",
      .operands = "[SENTENCE WORD]",
      .most_operands = 2,
      .summary = "Print simpler words for a target in its sentence, or for each row of a file or of standard input.",
      .example = "\"Helmets are compulsory on this site.\" compulsory",
      .options = with_compute_options(
          {{"language", "CODE",
            "The language of the text: en, es or pt. Default: the language of --system, or else en"},
           {"system", "FILE", "The system to use, as an experiment with one cell. Default: best/LANGUAGE"},
           set_option(),
           {"count", "N", "The most words to print for a target.", "10"},
           {"input", "FILE",
            "Read sentences and their targets from this file, in any layout of a dataset. The name - means standard "
            "input."},
           {"columns", "LIST", "Say which column holds what, as in sentence=3,target=4."},
           {"encoding", "NAME", "The input's encoding, such as windows-1252. Default: utf-8"},
           {"stream", "", "Answer each line of standard input as soon as it arrives, with all models kept in memory."},
           {"json", "", "Print a line of JSON for each row."}}),
      .run = simplify};
}

}  // namespace lexgrid
