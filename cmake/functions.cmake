# Parsing these would be most of a file's compile time.
set(lexgrid_common_headers <algorithm> <array> <chrono> <cmath> <filesystem> <functional> <map> <memory> <numeric>
  <optional> <random> <ranges> <set> <span> <string> <unordered_map> <variant> <vector> <fmt/format.h> <fmt/ranges.h>
  <nlohmann/json.hpp>)
add_library(lexgrid_precompiled OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/precompiled.cpp")
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
target_link_libraries(lexgrid_precompiled PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
target_precompile_headers(lexgrid_precompiled PRIVATE ${lexgrid_common_headers})

# Compiles a folder's files in a few units, since most of the time goes on templates that they share. A unit is small
# enough that an edit to one of its files is rebuilt within half a minute.
function(lexgrid_compile_by_folder target)
  set(most_in_unit 6)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    list(APPEND names "in_${name}")
    list(APPEND in_${name} "${source}")
  endforeach()
  list(REMOVE_DUPLICATES names)
  foreach(name IN LISTS names)
    list(LENGTH ${name} left)
    math(EXPR units "(${left} + ${most_in_unit} - 1) / ${most_in_unit}")
    # The units take turns, so that they are of one size.
    foreach(source IN LISTS ${name})
      math(EXPR left "${left} - 1")
      math(EXPR unit "${left} % ${units}")
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${name}_${unit}")
    endforeach()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${LEXGRID_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# Defines a library of every source file in FOLDERS, as lexgrid_NAME and lexgrid::NAME.
function(lexgrid_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;PUBLIC;PRIVATE")
  list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
  list(TRANSFORM arg_FOLDERS REPLACE "^\\./" "")
  file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  add_library(lexgrid_${name} STATIC ${sources})
  add_library(lexgrid::${name} ALIAS lexgrid_${name})
  target_include_directories(lexgrid_${name} PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>" $<INSTALL_INTERFACE:include/lexgrid>)
  target_compile_features(lexgrid_${name} PUBLIC cxx_std_20)
  set_target_properties(lexgrid_${name} PROPERTIES EXPORT_NAME ${name})
  target_link_libraries(lexgrid_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  target_precompile_headers(lexgrid_${name} REUSE_FROM lexgrid_precompiled)
  lexgrid_compile_by_folder(lexgrid_${name})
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
