# fastText has no binary package with its C++ library, so the library is built from its makers' source package.
set(FASTTEXT_SOURCE "" CACHE PATH "A folder with fastText 0.9.3's src/, to use instead of downloading it")

set(fasttext_folder "${FASTTEXT_SOURCE}")
if(NOT fasttext_folder)
  set(downloads "${PROJECT_BINARY_DIR}/downloads")
  set(fasttext_folder "${downloads}/fasttext-0.9.3")
  if(NOT EXISTS "${downloads}/fasttext-unpacked")
    find_program(FETCHING_PYTHON python3 REQUIRED)
    execute_process(
      COMMAND "${FETCHING_PYTHON}" -m pip download --quiet --no-deps --no-binary fasttext --require-hashes
              --requirement "${CMAKE_CURRENT_LIST_DIR}/fasttext-source.txt" --dest "${downloads}"
      COMMAND_ERROR_IS_FATAL ANY)
    file(ARCHIVE_EXTRACT INPUT "${fasttext_folder}.tar.gz" DESTINATION "${downloads}")
    file(TOUCH "${downloads}/fasttext-unpacked")
  endif()
endif()

# Without its own build's -march=native, since login and compute nodes differ.
function(fasttext_part target)
  list(TRANSFORM ARGN PREPEND "${fasttext_folder}/src/")
  add_library(${target} STATIC EXCLUDE_FROM_ALL ${ARGN})
  target_include_directories(${target} SYSTEM PUBLIC "${fasttext_folder}/src")
  target_compile_options(${target} PRIVATE -w)
  target_link_libraries(${target} PUBLIC Threads::Threads)
endfunction()

# What reading a model takes, and the rest, which only tests and benchmarks use.
fasttext_part(fasttext_reading args.cc densematrix.cc dictionary.cc matrix.cc utils.cc vector.cc)
fasttext_part(fasttext_whole autotune.cc fasttext.cc loss.cc meter.cc model.cc productquantizer.cc quantmatrix.cc)
target_link_libraries(fasttext_whole PUBLIC fasttext_reading)

add_executable(fasttext EXCLUDE_FROM_ALL "${fasttext_folder}/src/main.cc")
target_compile_options(fasttext PRIVATE -w)
target_link_libraries(fasttext PRIVATE fasttext_whole)
