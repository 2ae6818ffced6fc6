#include "tests/support/helpers.h"

#include <cstdlib>
#include <limits>

#include "core/error.h"
#include "core/io/environment.h"
#include "core/io/files.h"

namespace lexgrid::test {

TemporaryFolder::TemporaryFolder() {
  std::string pattern = fs::temp_directory_path() / "lexgrid-test-XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) throw Error("cannot create {}", pattern);
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TemporaryFolder::write(const fs::path& name, std::string_view bytes) const {
  create_folder((path_ / name).parent_path());
  File(path_ / name, File::Mode::overwrite).write(bytes);
  return path_ / name;
}

ScopedVariable::ScopedVariable(const char* name, const std::string& value)
    : name_(name), before_(environment_variable(name)) {
  ::setenv(name, value.c_str(), 1);
}

ScopedVariable::~ScopedVariable() {
  before_ ? ::setenv(name_, before_->c_str(), 1) : ::unsetenv(name_);
}

std::string contents_of(const fs::path& path) {
  return read_file(path, std::numeric_limits<std::size_t>::max());
}

std::vector<std::string> Random::words(std::size_t most) {
  std::vector<std::string> drawn(below(most + 1));
  for (std::string& word : drawn) word = std::string(2, static_cast<char>('a' + below(12)));
  return drawn;
}

}  // namespace lexgrid::test
