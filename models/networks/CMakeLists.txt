# Needs libtorch alone: nothing here includes another folder or library.
include(libtorch.cmake)
find_package(OpenMP REQUIRED COMPONENTS CXX)

add_library(lexgrid_networks STATIC
  attention.cpp cuda_driver.cpp layers.cpp linear.cpp masked_encoder.cpp packed_weights.cpp placement.cpp seq2seq_stack.cpp
  slot_network.cpp softmax_head.cpp text_network.cpp threads.cpp torch_backend.cpp weights.cpp xlnet.cpp)
add_library(lexgrid::networks ALIAS lexgrid_networks)
target_include_directories(lexgrid_networks PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}/../..")
target_compile_features(lexgrid_networks PUBLIC cxx_std_20)
target_link_libraries(lexgrid_networks PRIVATE lexgrid_torch OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})

function(lexgrid_kernels name)
  add_library(lexgrid_${name}_kernels OBJECT kernels/kernels.cpp)
  target_include_directories(lexgrid_${name}_kernels PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}/../..")
  target_compile_features(lexgrid_${name}_kernels PRIVATE cxx_std_20)
  target_compile_definitions(lexgrid_${name}_kernels PRIVATE KERNELS_NAME=${name}_kernels)
  target_compile_options(lexgrid_${name}_kernels PRIVATE -O3 -fno-math-errno ${ARGN})
  target_sources(lexgrid_networks PRIVATE $<TARGET_OBJECTS:lexgrid_${name}_kernels>)
endfunction()

lexgrid_kernels(portable -ffp-contract=fast)
lexgrid_kernels(portable_exact -ffp-contract=off)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  set(avx512 -mfma -mavx512f -mavx512bw -mavx512dq -mavx512vl -mprefer-vector-width=512)
  lexgrid_kernels(avx2 -ffp-contract=fast -mfma -mavx2)
  lexgrid_kernels(avx512 -ffp-contract=fast ${avx512})
  lexgrid_kernels(avx2_exact -ffp-contract=off -mavx2)
  lexgrid_kernels(avx512_exact -ffp-contract=off ${avx512})
  lexgrid_kernels(vnni_exact -ffp-contract=off ${avx512} -mavx512vnni)
endif()
