# Run at every build. OUTPUT is rewritten only when the commit or its cleanliness changes.
execute_process(COMMAND git --git-dir=.git describe --always --dirty --abbrev=12 --exclude=*
  WORKING_DIRECTORY "${SOURCE}" OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(commit)
  string(APPEND VERSION "+${commit}")
endif()
file(CONFIGURE OUTPUT "${OUTPUT}" @ONLY CONTENT [[
#include <string>
namespace lexgrid {
std::string program_version() { return "@VERSION@"; }
}
]])
