#pragma once

#include <cstddef>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/reporter.h"

namespace lexgrid {

/// A mistake on the command line. It ends the program with status 2.
class UsageError : public Error {
 public:
  using Error::Error;
};

struct Option {
  std::string help_with_default() const { return default_value.empty() ? help : help + " Default: " + default_value; }

  std::string name;
  /// Such as "FILE". Empty for a flag.
  std::string value_name;
  std::string help;
  /// Empty for none.
  std::string default_value;
  bool repeatable = false;
};

/// A parsed command line.
struct Arguments {
  std::vector<std::string> operands;
  /// The `FileOperand`, which is not among the operands. Empty for none.
  std::string file;
  std::map<std::string, std::vector<std::string>> options;
  /// The whole line, for the record.
  std::string line;

  bool has(const std::string& name) const { return options.contains(name); }
  /// Throws for an option that was not given and has no default.
  const std::string& text(const std::string& name) const;
  std::vector<std::string> texts(const std::string& name) const;
  /// A number from 1 to `most`, or 0 where the option is absent.
  std::size_t count(const std::string& name, std::size_t most = 1'000'000'000) const;
};

inline constexpr std::size_t any_number = std::numeric_limits<std::size_t>::max();

/// Whether a command takes an experiment file beside its operands, to choose the runs.
enum class FileOperand {
  none,
  first,     ///< Any first operand is the file.
  if_named,  ///< An operand is the file where it reads as the name of one.
};

struct Command {
  std::string name;
  /// As the usage line shows them, such as "FILE".
  std::string operands;
  std::size_t least_operands = 0;
  std::size_t most_operands = 0;
  std::string summary;
  /// What follows the command's name in a typical use.
  std::string example;
  std::vector<Option> options;
  /// Returns the exit status.
  int (*run)(const Arguments& arguments, Reporter& reporter) = nullptr;
  FileOperand file = FileOperand::none;
};

/// Such as "diff [FILE] A B".
std::string synopsis_of(const Command& command);

/// Empty where the user asked for help, which is then printed.
std::optional<Arguments> parse_arguments(const Command& command, const std::vector<std::string>& words);

/// The code that `--language` stands for.
std::string language_option(const Arguments& arguments);

inline Option database_option() {
  return {"db", "FILE", "The run database.", "lexgrid.db"};
}

inline Option metrics_option() {
  return {"metrics", "LIST",
          "The metrics to show, such as ACC@1,MAP@15. The names official and all stand for sets of them. Default: the "
          "dataset's usual ones"};
}

inline Option set_option() {
  return {"set", "KEY=VALUE", "Override a key or an axis of the experiment, as in --set 'context=[none, copy]'.", "",
          true};
}

inline Option stand_ins_option() {
  return {"stand-ins", "", "Replace models and resources with the file's stand_ins, and mark the runs that use them."};
}

inline Option stand_in_runs_option() {
  return {"stand-ins", "", "Take the runs that the experiment file made with its stand-ins."};
}

inline Option json_option() {
  return {"json", "", "Print JSON."};
}

inline Option limit_option() {
  return {"limit", "N", "Use only the first N rows of each dataset."};
}

inline Option dry_run_option() {
  return {"dry-run", "", "Count the work and list what is missing. Download and run nothing."};
}

/// In the order in which the help lists them.
std::vector<Command> all_commands();

Command init_command();
Command schema_command();
Command doctor_command();
Command simplify_command();
Command run_command();
Command reproduce_command();
Command submit_command();
Command status_command();
Command cancel_command();
Command merge_command();
Command work_command();
Command select_command();
Command evaluate_command();
Command table_command();
Command runs_command();
Command show_command();
Command explain_command();
Command analyze_command();
Command export_command();
Command train_command();
Command list_command();
Command fetch_command();
Command compare_command();
Command diff_command();
Command breakdown_command();
Command plot_command();
Command report_command();
Command paper_command();
Command import_command();
Command sample_command();
Command rescore_command();
Command tag_command();
Command rename_command();
Command delete_command();
Command cache_command();
Command scores_command();
Command rows_command();
Command reference_command();

}  // namespace lexgrid
