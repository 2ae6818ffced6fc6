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

std::optional<std::string> output_of(const std::string& program, const std::vector<std::string>& arguments,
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
  boost::asio::readable_pipe pipe(context);
  process::process child(context, executable, arguments, process::process_stdio{source.get(), pipe, nullptr});
  std::string output;
  boost::system::error_code end_of_file;
  boost::asio::read(pipe, boost::asio::dynamic_buffer(output), end_of_file);
  if (child.wait() != 0) return std::nullopt;
  return output;
}

}  // namespace lexgrid
