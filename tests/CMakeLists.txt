find_package(GTest CONFIG REQUIRED)
find_path(HTTPLIB_FOLDER httplib.h REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(lexgrid_tests EXCLUDE_FROM_ALL ${test_sources})
target_link_libraries(lexgrid_tests PRIVATE
  lexgrid::harness GTest::gmock GTest::gmock_main nlohmann_json::nlohmann_json SQLiteCpp)
target_include_directories(lexgrid_tests SYSTEM PRIVATE "${HTTPLIB_FOLDER}")
target_compile_options(lexgrid_tests PRIVATE -O0)
target_precompile_headers(lexgrid_tests PRIVATE ${lexgrid_common_headers} <gmock/gmock.h>)
set_source_files_properties(support/fixtures.cpp PROPERTIES COMPILE_DEFINITIONS
  "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\";BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\"")
add_custom_target(tests DEPENDS lexgrid_tests lexgrid fasttext)

# Suites named Full... take large models or whole datasets, and run only in `make test-full`.
gtest_discover_tests(lexgrid_tests TEST_FILTER "-Full*" DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
gtest_discover_tests(lexgrid_tests TEST_FILTER "Full*" DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
  PROPERTIES LABELS full TIMEOUT 7200)
