set(FASTTEXT_SOURCE "" CACHE PATH "A folder with fastText 0.9.3's src/, to use instead of downloading it")

lexgrid_fetch_source(FASTTEXT_SOURCE fasttext
  "0.9.3 --hash=sha256:eb03f2ef6340c6ac9e4398a30026f05471da99381b307aafe2f56e4cd26baaef" fasttext-0.9.3)

# Without its own build's -march=native, since login and compute nodes differ.
function(fasttext_part target)
  list(TRANSFORM ARGN PREPEND "${FASTTEXT_SOURCE}/src/")
  add_library(${target} STATIC EXCLUDE_FROM_ALL ${ARGN})
  target_include_directories(${target} SYSTEM PUBLIC "$<BUILD_INTERFACE:${FASTTEXT_SOURCE}/src>")
  target_compile_options(${target} PRIVATE -w)
  target_link_libraries(${target} PUBLIC Threads::Threads)
endfunction()

# What reading a model takes, and the rest, which only tests and benchmarks use.
fasttext_part(fasttext_reading args.cc densematrix.cc dictionary.cc matrix.cc utils.cc vector.cc)
fasttext_part(fasttext_whole autotune.cc fasttext.cc loss.cc meter.cc model.cc productquantizer.cc quantmatrix.cc)
target_link_libraries(fasttext_whole PUBLIC fasttext_reading)

add_executable(fasttext EXCLUDE_FROM_ALL "${FASTTEXT_SOURCE}/src/main.cc")
target_compile_options(fasttext PRIVATE -w)
target_link_libraries(fasttext PRIVATE fasttext_whole)
