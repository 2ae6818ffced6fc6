#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lexgrid {

struct Exit {
  int status = 0;
  std::string output;
  std::string errors;
};

/// Runs a program, by its path or from the PATH and with no shell, on `input`. Returns nothing if it is not installed.
/// It is not given the environment variables whose names begin with `hidden_prefix`.
std::optional<Exit> run_program(const std::string& program, const std::vector<std::string>& arguments,
                                std::string_view input = {}, std::string_view hidden_prefix = {});

/// Runs a program as `run_program` does and returns its standard output, or nothing if it is missing or fails.
std::optional<std::string> output_of(const std::string& program, const std::vector<std::string>& arguments,
                                     std::string_view input = {});

/// A running program that answers each line of its input with one of its output. Its errors go where ours do.
class Conversation {
 public:
  /// Throws where it cannot be started.
  Conversation(const std::string& program, const std::vector<std::string>& arguments);
  /// Closes the program's input, and kills the program if it does not then exit.
  ~Conversation();

  /// Sends a line and returns the answer. Throws if the program exits, takes too long or writes too much, and must not
  /// be called again after that.
  std::string ask(const std::string& line, std::chrono::seconds timeout);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Quotes the text as one word of a POSIX shell.
std::string for_shell(const std::string& text);

}  // namespace lexgrid
