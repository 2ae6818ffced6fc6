# Needs libtorch alone: nothing here includes another folder or library.
find_package(Torch CONFIG REQUIRED)

add_library(lexgrid_networks STATIC
  layers.cpp linear.cpp masked_encoder.cpp seq2seq_stack.cpp slot_network.cpp softmax_head.cpp text_network.cpp
  torch_backend.cpp weights.cpp xlnet.cpp)
add_library(lexgrid::networks ALIAS lexgrid_networks)
target_include_directories(lexgrid_networks PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}/../..")
target_compile_features(lexgrid_networks PUBLIC cxx_std_20)
target_link_libraries(lexgrid_networks PRIVATE torch)
