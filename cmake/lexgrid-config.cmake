# Gives lexgrid::metrics, and with `COMPONENTS cli` also lexgrid::cli. Neither links libtorch.
get_filename_component(lexgrid_libraries "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
list(APPEND CMAKE_PREFIX_PATH "${lexgrid_libraries}/lexgrid/toolchain")

include("${CMAKE_CURRENT_LIST_DIR}/core_dependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/metrics.cmake")

if("cli" IN_LIST lexgrid_FIND_COMPONENTS AND NOT TARGET lexgrid::cli)
  include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/cli.cmake")
  # Where the program finds the networks when it has a model to run.
  set_property(TARGET lexgrid::cli APPEND PROPERTY INTERFACE_LINK_OPTIONS "LINKER:-rpath,${lexgrid_libraries}")
  # Where it finds the shipped experiments and gnuplot.
  get_filename_component(lexgrid_prefix "${lexgrid_libraries}" DIRECTORY)
  file(CONFIGURE OUTPUT "${CMAKE_BINARY_DIR}/lexgrid_installation.cpp" @ONLY
       CONTENT "const char* lexgrid_installation() { return R\"path(@lexgrid_prefix@)path\"; }\n")
  set_property(TARGET lexgrid::cli APPEND PROPERTY INTERFACE_SOURCES "${CMAKE_BINARY_DIR}/lexgrid_installation.cpp")
endif()
