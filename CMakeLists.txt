cmake_minimum_required(VERSION 3.25)
project(lexgrid VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
list(APPEND CMAKE_BUILD_RPATH "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")
set(CMAKE_INSTALL_RPATH "$ORIGIN/../lib;$ORIGIN/../lib/lexgrid/toolchain/lib")
set(CMAKE_INSTALL_MESSAGE NEVER)
option(LEXGRID_UNITY "Compile the files of each folder in a few units" ON)
# The kernels ask for -O3 themselves. Elsewhere it only lengthens the build.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# Scores are floored, so their last bit matters: a fused multiply-add must not move it. GCC takes the
# files of a unity build for headers, and would warn of their local types.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffp-contract=off -pthread
  $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
add_link_options(LINKER:--as-needed)

include(CTest)
include(cmake/core_dependencies.cmake)
include(cmake/dependencies.cmake)
include(cmake/source_packages.cmake)
include(cmake/functions.cmake)

foreach(folder core datasets metrics models lexicon strategies training results harness)
  add_subdirectory(${folder})
endforeach()

# The program finds shipped experiments beside itself, in a build as in an installation.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/lexgrid")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/experiments" "${PROJECT_BINARY_DIR}/share/lexgrid/experiments" SYMBOLIC)

include(cmake/install.cmake)

if(BUILD_TESTING)
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
  add_subdirectory(fuzz)
  # Never built: it gives clang-tidy the flags for the sources of other projects.
  add_library(lexgrid_linted OBJECT EXCLUDE_FROM_ALL
    examples/cpp/score.cpp examples/cpp/shortest_first.cpp tools/device_check/operators.cpp)
  target_link_libraries(lexgrid_linted PRIVATE lexgrid::core lexgrid_torch)
endif()
