find_package(GTest CONFIG REQUIRED)
find_path(HTTPLIB_FOLDER httplib.h REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER test_sources EXCLUDE REGEX "/(probe|test_data)/[^/]*$")
add_executable(lexgrid_tests EXCLUDE_FROM_ALL ${test_sources})
target_link_libraries(lexgrid_tests PRIVATE
  lexgrid::harness GTest::gmock GTest::gmock_main nlohmann_json::nlohmann_json SQLiteCpp)
target_include_directories(lexgrid_tests SYSTEM PRIVATE "${HTTPLIB_FOLDER}")
target_compile_options(lexgrid_tests PRIVATE -O0)
target_precompile_headers(lexgrid_tests PRIVATE ${lexgrid_common_headers} <gmock/gmock.h>)
lexgrid_compile_by_folder(lexgrid_tests)
set_source_files_properties(support/fixtures.cpp PROPERTIES COMPILE_DEFINITIONS
  "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\";BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\"")

# The kernels in the layout of AVX-512, for any processor to test.
add_library(lexgrid_widest_kernels OBJECT EXCLUDE_FROM_ALL ../models/networks/kernels/kernels.cpp)
target_include_directories(lexgrid_widest_kernels PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(lexgrid_widest_kernels PRIVATE KERNELS_NAME=avx512_exact_kernels KERNELS_WIDEST)
target_compile_options(lexgrid_widest_kernels PRIVATE -O0 -Wno-psabi -ffp-contract=off)
target_link_libraries(lexgrid_tests PRIVATE
  lexgrid_widest_kernels lexgrid_portable_kernels lexgrid_portable_exact_kernels)
if(TARGET lexgrid_bf16_kernels)
  target_link_libraries(lexgrid_tests PRIVATE lexgrid_bf16_kernels)
endif()

# Tests load these into the program with LD_PRELOAD, instead of waiting for time to pass.
foreach(library kill_at_step later_clock)
  add_library(${library} MODULE EXCLUDE_FROM_ALL preload/${library}.c)
  add_dependencies(lexgrid_tests ${library})
endforeach()

add_library(operator_probe MODULE EXCLUDE_FROM_ALL probe/operator_probe.cpp)
target_include_directories(operator_probe PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(operator_probe PRIVATE -O0)
target_link_libraries(operator_probe PRIVATE lexgrid_torch)
add_dependencies(lexgrid_tests operator_probe)

add_executable(download_test_data EXCLUDE_FROM_ALL test_data/download.cpp)
target_link_libraries(download_test_data PRIVATE lexgrid_datasets)

add_custom_target(tests DEPENDS lexgrid_tests lexgrid fasttext download_test_data)

# Suites named Full... take large models or whole datasets, and run only in `make test-full`.
gtest_discover_tests(lexgrid_tests TEST_FILTER "-Full*" DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
gtest_discover_tests(lexgrid_tests TEST_FILTER "Full*" DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
  PROPERTIES LABELS full TIMEOUT 7200)
