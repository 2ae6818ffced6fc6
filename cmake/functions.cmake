# Defines the target of one folder, as lexgrid_NAME and lexgrid::NAME.
function(lexgrid_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(lexgrid_${name} STATIC ${arg_SOURCES})
  add_library(lexgrid::${name} ALIAS lexgrid_${name})
  target_include_directories(lexgrid_${name} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(lexgrid_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# Compiles a text file into `target` as `std::string_view lexgrid::function()`.
function(lexgrid_embed target function file)
  file(READ "${CMAKE_CURRENT_SOURCE_DIR}/${file}" text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  file(CONFIGURE OUTPUT "${function}.cpp" @ONLY CONTENT [[
#include <string_view>
namespace lexgrid {
std::string_view @function@() { return R"embedded(@text@)embedded"; }
}
]])
  target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
endfunction()
