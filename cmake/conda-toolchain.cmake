# Builds with the environment that `make` installs, without activating it: an installation's, or the checkout's.
get_filename_component(lexgrid_environment "${CMAKE_CURRENT_LIST_DIR}/../.toolchain/cpp" ABSOLUTE)
if(NOT EXISTS "${lexgrid_environment}")
  get_filename_component(lexgrid_environment "${CMAKE_CURRENT_LIST_DIR}/../../lexgrid/toolchain" ABSOLUTE)
endif()

if(NOT EXISTS "${lexgrid_environment}/bin/ninja")
  message(FATAL_ERROR "This installation of lexgrid has no compiler. Install it again with 'make install COMPILER=yes'.")
endif()

set(CMAKE_C_COMPILER "${lexgrid_environment}/bin/x86_64-conda-linux-gnu-gcc")
if(NOT CMAKE_CXX_COMPILER)
  set(CMAKE_CXX_COMPILER "${lexgrid_environment}/bin/x86_64-conda-linux-gnu-g++")
endif()
set(CMAKE_CXX_COMPILER_LAUNCHER "${lexgrid_environment}/bin/ccache" sloppiness=pch_defines,time_macros)
set(CMAKE_MAKE_PROGRAM "${lexgrid_environment}/bin/ninja" CACHE FILEPATH "")
set(CMAKE_SYSROOT "${lexgrid_environment}/x86_64-conda-linux-gnu/sysroot")
set(CMAKE_BUILD_RPATH "${lexgrid_environment}/lib")

# The user's own libraries come first; the environment supplies the rest.
cmake_path(CONVERT "$ENV{CMAKE_PREFIX_PATH}" TO_CMAKE_PATH_LIST lexgrid_user_prefixes)
list(APPEND CMAKE_PREFIX_PATH ${lexgrid_user_prefixes} "${lexgrid_environment}")
