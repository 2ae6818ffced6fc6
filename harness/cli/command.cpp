#include "harness/cli/command.h"

#include <boost/program_options.hpp>
#include <fmt/ostream.h>

#include "core/io/address.h"
#include "core/io/process.h"
#include "core/language.h"
#include "core/suggest.h"
#include "core/text.h"
#include "harness/config/document.h"

namespace lexgrid {
namespace {

namespace po = boost::program_options;

po::options_description describe(const Command& command) {
  constexpr unsigned line_length = 110;
  po::options_description description("Options", line_length);
  for (const Option& option : command.options) {
    const std::string help = option.help_with_default();
    if (option.value_name.empty()) {
      description.add_options()(option.name.c_str(), help.c_str());
    } else {
      description.add_options()(option.name.c_str(), po::value<std::string>()->value_name(option.value_name),
                                help.c_str());
    }
  }
  description.add_options()("help,h", "Show this help.");
  return description;
}

std::vector<po::option> parse_words(const Command& command, const po::options_description& description,
                                    const std::vector<std::string>& words) {
  // An abbreviation that works today could become ambiguous with the next new option.
  constexpr int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
  try {
    return po::command_line_parser(words).options(description).style(style).run().options;
  } catch (const po::unknown_option& error) {
    std::vector<std::string> known{"--help"};
    for (const Option& option : command.options) known.push_back("--" + option.name);
    throw UsageError("{}", unknown_name("option", split(error.get_option_name(), '=').front(), known));
  } catch (const po::error& error) {
    throw UsageError("{}", error.what());
  }
}

/// A YAML file, or a shipped experiment in a folder, such as cental/copy. No condition reads as either.
bool names_experiment(const std::string& word) {
  const std::string name = lowercase(word);
  if (word.find('=') != std::string::npos && !std::filesystem::exists(word)) return false;
  return name.ends_with(".yaml") || name.ends_with(".yml") ||
         (word.find('/') != std::string::npos && find_experiment(word) != word);
}

void take_file(const Command& command, Arguments& arguments) {
  std::vector<std::string>& operands = arguments.operands;
  // One operand too many is the file too, if there is one of that name.
  const bool is_first =
      command.file == FileOperand::first ||
      (operands.size() > command.most_operands && std::filesystem::is_regular_file(find_experiment(operands.front())));
  const auto found = is_first ? operands.begin() : std::ranges::find_if(operands, names_experiment);
  if (found != operands.end()) {
    arguments.file = *found;
    operands.erase(found);
  } else if (arguments.has("stand-ins") && !arguments.has("paper")) {
    throw UsageError("--stand-ins goes with an experiment file");
  }
}

}  // namespace

const std::string& Arguments::text(const std::string& name) const {
  if (!has(name)) throw UsageError("--{} is required", name);
  return options.at(name).front();
}

std::vector<std::string> Arguments::texts(const std::string& name) const {
  return has(name) ? options.at(name) : std::vector<std::string>();
}

std::size_t Arguments::count(const std::string& name, std::size_t most) const {
  if (!has(name)) return 0;
  const std::size_t number = parse_number<std::size_t>(text(name)).value_or(0);
  if (number < 1 || number > most)
    throw UsageError("--{} must be a whole number from 1 to {}, not '{}'", name, most, text(name));
  return number;
}

std::string language_option(const Arguments& arguments) {
  const std::string& text = arguments.text("language");
  try {
    return language_code(text);
  } catch (const Error& error) {
    throw UsageError("--language: {}", error.what());
  }
}

std::string synopsis_of(const Command& command) {
  return std::string(
      trim(fmt::format("{} {}{}", command.name, command.file == FileOperand::none ? "" : "[FILE] ", command.operands)));
}

std::optional<Arguments> parse_arguments(const Command& command, const std::vector<std::string>& words) {
  const po::options_description description = describe(command);
  if (std::ranges::any_of(words, has_password)) throw UsageError("{}", password_refusal);
  Arguments arguments{.line = "lexgrid " + command.name};
  for (const std::string& word : words) arguments.line += ' ' + for_shell(word);
  for (const po::option& given : parse_words(command, description, words)) {
    auto& values = given.position_key >= 0 ? arguments.operands : arguments.options[given.string_key];
    if (!given.value.empty() && given.value.front().empty())
      throw UsageError("an argument is empty; is a variable unset?");
    values.insert(values.end(), given.value.begin(), given.value.end());
  }

  if (command.file != FileOperand::none) take_file(command, arguments);

  const std::string usage = fmt::format("lexgrid {} [options]", synopsis_of(command));
  if (arguments.operands.size() > command.most_operands) {
    throw UsageError("'{}' is not expected; use {}", arguments.operands[command.most_operands], usage);
  }
  if (arguments.has("help")) {
    fmt::print("Usage: {}\n\n{}\n\n{}", usage, command.summary, fmt::streamed(description));
    if (!command.example.empty()) fmt::print("\nExample:\n  lexgrid {} {}\n", command.name, command.example);
    return std::nullopt;
  }
  if (arguments.operands.size() < command.least_operands)
    throw UsageError("{} is missing; use {}", command.operands, usage);
  for (const Option& option : command.options) {
    if (!option.repeatable && arguments.texts(option.name).size() > 1)
      throw UsageError("--{} is given twice", option.name);
    if (!option.default_value.empty()) arguments.options.try_emplace(option.name, 1, option.default_value);
  }
  return arguments;
}

}  // namespace lexgrid
