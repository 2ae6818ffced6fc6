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

/// Runs a program, by its path or from the PATH and with no shell, on `input`. Empty where it is not installed.
/// It is not given the environment variables whose names begin with `hidden_prefix`.
std::optional<Exit> run_program(const std::string& program, const std::vector<std::string>& arguments,
                                std::string_view input = {}, std::string_view hidden_prefix = {});

/// Likewise, for its standard output alone. Empty where it fails too.
std::optional<std::string> output_of(const std::string& program, const std::vector<std::string>& arguments,
                                     std::string_view input = {});

/// A running program that answers each line of its input with one of its output. Its errors go where ours do.
class Conversation {
 public:
  /// Throws where it cannot be started.
  Conversation(const std::string& program, const std::vector<std::string>& arguments);
  /// Ends its input, and kills it unless it then ends.
  ~Conversation();

  /// Throws where the program ends, takes too long or writes too much. It must not be asked again then.
  std::string ask(const std::string& line, std::chrono::seconds timeout);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The text as one word of a POSIX shell.
std::string for_shell(const std::string& text);

}  // namespace lexgrid
