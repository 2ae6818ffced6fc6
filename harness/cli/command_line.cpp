#include "harness/cli/command_line.h"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <memory>
#include <system_error>

#include <unistd.h>

#include "core/suggest.h"
#include "harness/cli/caller_console.h"
#include "harness/cli/command.h"
#include "harness/cli/console.h"
#include "harness/plan/provenance.h"
#include "results/tables/sheet.h"

namespace lexgrid {
namespace {

void print_help(const std::vector<Command>& commands) {
  std::vector<TextRow> rows;
  rows.reserve(commands.size());
  for (const Command& command : commands) rows.push_back({synopsis_of(command), command.summary});
  fmt::print("Usage: lexgrid COMMAND [options]\n\n{}\n'lexgrid COMMAND --help' lists a command's options.\n",
             format_listing(rows, "  "));
}

int dispatch(const std::vector<std::string>& words, Console& console) {
  const std::vector<Command> commands = all_commands();
  if (words.empty() || words.front() == "--help" || words.front() == "-h" || words.front() == "help") {
    print_help(commands);
    return words.empty() ? 2 : 0;
  }
  if (words.front() == "--version") {
    fmt::print("lexgrid {}\n", program_version());
    return 0;
  }
  const auto command = std::ranges::find(commands, words.front(), &Command::name);
  if (command == commands.end()) throw UsageError("{}", unknown_name("command", words.front(), names_of(commands)));
  const auto arguments = parse_arguments(*command, {words.begin() + 1, words.end()});
  if (!arguments) return 0;
  if (arguments->has("profile")) console.start_profile();
  const int status = command->run(*arguments, console);
  console.show_profile();
  return status;
}

/// All that is stored is written whole or not at all, so there is nothing to tidy.
void end_on_interrupt(int signal) {
  constexpr std::string_view message =
      "\nlexgrid: interrupted; what had finished is kept, and the same command goes on from there\n";
  [[maybe_unused]] const auto written = ::write(STDERR_FILENO, message.data(), message.size());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

std::vector<Command> all_commands() {
  return {init_command(),      simplify_command(),  run_command(),     reproduce_command(), submit_command(),
          status_command(),    cancel_command(),    merge_command(),   select_command(),    evaluate_command(),
          train_command(),     table_command(),     scores_command(),  compare_command(),   diff_command(),
          breakdown_command(), plot_command(),      report_command(),  paper_command(),     runs_command(),
          show_command(),      explain_command(),   analyze_command(), sample_command(),    import_command(),
          export_command(),    rescore_command(),   tag_command(),     rename_command(),    delete_command(),
          list_command(),      rows_command(),      fetch_command(),   cache_command(),     doctor_command(),
          schema_command(),    reference_command(), work_command()};
}

int run_command_line(int count, char** words) {
  // A shell has its background jobs ignore the signal.
  if (std::signal(SIGINT, end_on_interrupt) == SIG_IGN) std::signal(SIGINT, SIG_IGN);
  // A write past the file-size limit then fails with a message, like one to a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  auto console = std::make_unique<Console>();
  try {
    if (Caller* caller = Caller::connected()) console = std::make_unique<CallerConsole>(*caller);
    const int status = dispatch({words + 1, words + count}, *console);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot write the output");
    return status;
  } catch (const UsageError& error) {
    console->fail(error.what());
    return 2;
  } catch (const std::exception& error) {
    console->fail(error.what());
    return 1;
  } catch (const Caller::Gone&) {
    return 1;
  }
}

}  // namespace lexgrid
