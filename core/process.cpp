#include "core/process.h"

#include <cstdio>
#include <system_error>

#include <boost/asio/io_context.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/readable_pipe.hpp>
#include <boost/process/v2/environment.hpp>
#include <boost/process/v2/process.hpp>
#include <boost/process/v2/stdio.hpp>

namespace lexgrid {

std::optional<Exit> run_program(const std::string& program, const std::vector<std::string>& arguments,
                                std::string_view input) {
  namespace process = boost::process::v2;
  const auto executable =
      program.starts_with('/') ? process::filesystem::path(program) : process::environment::find_executable(program);
  if (!process::filesystem::exists(executable)) return std::nullopt;

  // A file, since a pipe could fill while the program waits for its output to be read.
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
  process::process child(context, executable, arguments, process::process_stdio{source.get(), output, errors});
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

}  // namespace lexgrid
