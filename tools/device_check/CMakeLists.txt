# The networks alone, as operators for the PyTorch in CMAKE_PREFIX_PATH. tools/check_device.py builds and loads it.
cmake_minimum_required(VERSION 3.22)
project(lexgrid_device_check LANGUAGES CXX)

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# GCC takes the files of a unity build for headers, and would warn of their local types.
set(CMAKE_UNITY_BUILD ON)
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
add_subdirectory(../../models/networks networks)

file(GLOB architectures CONFIGURE_DEPENDS ../../models/networks/architectures/*.cpp)
add_library(lexgrid_operators MODULE operators.cpp ${architectures})
target_link_libraries(lexgrid_operators PRIVATE lexgrid::networks lexgrid_torch)
