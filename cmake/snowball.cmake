# Snowball's stemmers. Later versions of its Python package no longer hold the C library.
set(SNOWBALL_SOURCE "" CACHE PATH "A folder with Snowball 2.0's libstemmer_c/, to use instead of downloading it")
lexgrid_fetch_source(SNOWBALL_SOURCE pystemmer
  "2.0.1 --hash=sha256:9b81c35302f1d2a5ad9465b85986db246990db93d97d3e8f129269ed7102788e" PyStemmer-2.0.1)

set(snowball "${SNOWBALL_SOURCE}/libstemmer_c")
file(GLOB stemmers "${snowball}/src_c/stem_UTF_8_*.c" "${snowball}/runtime/*.c")
add_library(snowball STATIC EXCLUDE_FROM_ALL ${stemmers} "${snowball}/libstemmer/libstemmer_utf8.c")
target_include_directories(snowball SYSTEM PUBLIC "$<BUILD_INTERFACE:${snowball}/include>")
target_compile_options(snowball PRIVATE -w -O1)
