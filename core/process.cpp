#include "core/process.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/readable_pipe.hpp>
#include <boost/process/v2/environment.hpp>
#include <boost/process/v2/process.hpp>
#include <boost/process/v2/stdio.hpp>

namespace lexgrid {

std::optional<std::string> output_of(const std::string& program, const std::vector<std::string>& arguments) {
  namespace process = boost::process::v2;
  const auto executable = process::environment::find_executable(program);
  if (executable.empty()) return std::nullopt;

  boost::asio::io_context context;
  boost::asio::readable_pipe pipe(context);
  process::process child(context, executable, arguments, process::process_stdio{nullptr, pipe, nullptr});
  std::string output;
  boost::system::error_code end_of_file;
  boost::asio::read(pipe, boost::asio::dynamic_buffer(output), end_of_file);
  if (child.wait() != 0) return std::nullopt;
  return output;
}

}  // namespace lexgrid
