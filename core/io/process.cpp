#include "core/io/process.h"

#include <cstdio>
#include <system_error>
#include <thread>
#include <tuple>

#include <boost/algorithm/string/replace.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/local/connect_pair.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/readable_pipe.hpp>
#include <boost/asio/write.hpp>
#include <boost/process/v2/environment.hpp>
#include <boost/process/v2/process.hpp>
#include <boost/process/v2/stdio.hpp>

#include "core/error.h"

namespace lexgrid {

namespace {

namespace asio = boost::asio;
namespace process = boost::process::v2;

process::filesystem::path locate(const std::string& program) {
  return program.find('/') != std::string::npos ? process::filesystem::path(program)
                                                : process::environment::find_executable(program);
}

}  // namespace

std::optional<Exit> run_program(const std::string& program, const std::vector<std::string>& arguments,
                                std::string_view input, std::string_view hidden_prefix) {
  const auto executable = locate(program);
  if (!process::filesystem::exists(executable)) return std::nullopt;

  // This is a file, since a pipe could fill while the program waits for its output to be read.
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> source(input.empty() ? std::fopen("/dev/null", "r")
                                                                         : std::tmpfile());
  if (!source || std::fwrite(input.data(), 1, input.size(), source.get()) != input.size() ||
      std::fseek(source.get(), 0, SEEK_SET) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write a temporary file");
  }

  boost::asio::io_context context;
  boost::asio::readable_pipe output(context);
  boost::asio::readable_pipe errors(context);
  std::vector<process::environment::key_value_pair> variables;
  for (const auto& variable : process::environment::current()) {
    if (hidden_prefix.empty() || !variable.string().starts_with(hidden_prefix)) variables.emplace_back(variable);
  }
  process::process child(context, executable, arguments, process::process_stdio{source.get(), output, errors},
                         process::process_environment(variables));
  Exit exit;
  const auto at_end = [](const boost::system::error_code& /*end*/, std::size_t /*bytes*/) {};
  boost::asio::async_read(output, boost::asio::dynamic_buffer(exit.output), at_end);
  boost::asio::async_read(errors, boost::asio::dynamic_buffer(exit.errors), at_end);
  context.run();
  exit.status = child.wait();
  return exit;
}

std::optional<std::string> output_of(const std::string& program, const std::vector<std::string>& arguments,
                                     std::string_view input) {
  auto exit = run_program(program, arguments, input);
  return exit && exit->status == 0 ? std::optional(std::move(exit->output)) : std::nullopt;
}

struct Conversation::State {
  asio::io_context context;
  /// This is a socket, since writing to a pipe whose reader has died would raise a signal.
  asio::local::stream_protocol::socket socket{context};
  std::unique_ptr<process::process> child;
  std::string received;

  /// Returns the exit status if the program exits within a second.
  std::optional<int> await_end() {
    boost::system::error_code ignored;
    std::ignore = socket.close(ignored);
    for (int wait = 0; wait < 200 && child->running(ignored); ++wait)
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    return child->running(ignored) ? std::nullopt : std::optional(child->exit_code());
  }
};

Conversation::Conversation(const std::string& program, const std::vector<std::string>& arguments)
    : state_(std::make_unique<State>()) {
  const auto executable = locate(program);
  if (!process::filesystem::exists(executable)) throw Error("{} is not installed", program);
  asio::local::stream_protocol::socket theirs(state_->context);
  asio::local::connect_pair(state_->socket, theirs);
  try {
    state_->child =
        std::make_unique<process::process>(state_->context, executable, arguments,
                                           process::process_stdio{theirs.native_handle(), theirs.native_handle(), {}});
  } catch (const boost::system::system_error& error) {
    throw Error("cannot start {}: {}", program, error.code().message());
  }
}

Conversation::~Conversation() {
  state_->await_end();
}

std::string Conversation::ask(const std::string& line, std::chrono::seconds timeout) {
  constexpr std::size_t max_bytes = std::size_t{16} << 20U;
  const std::string sent = line + '\n';
  std::optional<boost::system::error_code> outcome;
  asio::async_write(state_->socket, asio::buffer(sent),
                    [](const boost::system::error_code& /*seen_by_the_read*/, std::size_t /*bytes*/) {});
  asio::async_read_until(state_->socket, asio::dynamic_buffer(state_->received, max_bytes), '\n',
                         [&](const boost::system::error_code& error, std::size_t /*bytes*/) { outcome = error; });
  state_->context.restart();
  state_->context.run_for(timeout);
  if (!outcome) throw Error("it gave no answer in {} s; is its output flushed after each line?", timeout.count());
  if (*outcome == asio::error::not_found) throw Error("it wrote a line of more than {} MiB", max_bytes >> 20U);
  if (outcome->failed()) throw Error("it ended with status {} before it answered", state_->await_end().value_or(0));
  const std::size_t end = state_->received.find('\n');
  std::string answer = state_->received.substr(0, end);
  state_->received.erase(0, end + 1);
  return answer;
}

std::string for_shell(const std::string& text) {
  const bool plain = !text.empty() && std::ranges::all_of(text, [](unsigned char sign) {
    return std::isalnum(sign) != 0 || std::string_view("%+,-./:=@_").find(static_cast<char>(sign)) != std::string::npos;
  });
  return plain ? text : "'" + boost::replace_all_copy(text, "'", "'\\''") + "'";
}

}  // namespace lexgrid
