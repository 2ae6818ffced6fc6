cmake_minimum_required(VERSION 3.25)
project(my_methods LANGUAGES C CXX)

find_package(lexgrid CONFIG REQUIRED COMPONENTS cli)

add_executable(score score.cpp)
target_link_libraries(score PRIVATE lexgrid::metrics)

add_executable(my_lexgrid shortest_first.cpp)
target_link_libraries(my_lexgrid PRIVATE lexgrid::cli)
